/** Places a graph's nodes: each group on its own, then the groups beside each other. No two runs differ. */

/** @import { EdgeKind, Summary } from "../types.js" */

import * as d3 from "../../vendor/d3.js";

/** @typedef {{entry: Summary, group: string, x: number, y: number, r: number, links: Link[]}} Point */
/** @typedef {{source: Point, target: Point, kind: EdgeKind, label: string}} Link */
/** @typedef {{name: string, points: Point[], x: number, y: number, r: number}} Group */
/** @typedef {{points: Point[], links: Link[], groups: Group[]}} Scene */

/** Past these sizes, forces take too long, and a spiral or a packing stands in. */
const MOST_SIMULATED = 1200;
const MOST_SIMULATED_GROUPS = 60;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const GAP = 26;
/** With more nodes in sight, titles would hide the picture. */
export const MOST_WITH_TITLES = 45;

/** @param {Point[]} points @param {number} spacing */
function spiral(points, spacing) {
  points.forEach((point, index) => {
    const distance = spacing * Math.sqrt(index + 0.5);
    [point.x, point.y] = [
      distance * Math.cos(index * GOLDEN_ANGLE),
      distance * Math.sin(index * GOLDEN_ANGLE),
    ];
  });
}

/** @param {Point[]} points @param {Link[]} links @param {number} spacing */
function settle(points, links, spacing) {
  const ticks = points.length > 300 ? 35 : 120;
  // Strong repulsion untangles the edges; only then are the points drawn together.
  d3.forceSimulation(points)
    .force("link", d3.forceLink(links).distance(spacing * 2))
    .force("charge", d3.forceManyBody().strength(-spacing * spacing))
    .stop()
    .tick(ticks)
    .force("charge", d3.forceManyBody().strength(-spacing * spacing * 0.2))
    .force("collide", d3.forceCollide(spacing * 0.85))
    .force("x", d3.forceX().strength(0.13))
    .force("y", d3.forceY().strength(0.13))
    .alpha(0.6)
    .tick(ticks);
}

/** Groups with edges between them draw together. @param {Map<string, Group>} groups @param {Link[]} links */
function arrange(groups, links) {
  const circles = [...groups.values()].sort((a, b) => b.r - a.r);
  for (const circle of circles) circle.r += GAP;
  d3.packSiblings(circles);
  if (circles.length <= MOST_SIMULATED_GROUPS) {
    const between = links.flatMap((link) => {
      const [source, target] = [groups.get(link.source.group), groups.get(link.target.group)];
      return source && target && source !== target ? [{ source, target }] : [];
    });
    // First they may pass through each other, to find their neighbours; then they make room.
    d3.forceSimulation(circles)
      .force(
        "link",
        d3
          .forceLink(between)
          .distance(({ source, target }) => source.r + target.r)
          .strength(0.08),
      )
      .force("charge", d3.forceManyBody().strength(-500))
      .force("x", d3.forceX().strength(0.05))
      .force("y", d3.forceY().strength(0.1))
      .stop()
      .tick(200)
      .force("charge", null)
      .force("link", null)
      .force("collide", d3.forceCollide((/** @type {Group} */ circle) => circle.r).iterations(4))
      .alpha(0.5)
      .tick(250);
  }
  for (const circle of circles) circle.r -= GAP;
}

/** @param {Point[]} points @param {Link[]} links @param {boolean} isGrouped @returns {Scene} */
export function layOut(points, links, isGrouped) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const point of points) {
    if (!isGrouped) point.group = "";
    const group = groups.get(point.group) ?? { name: point.group, points: [], x: 0, y: 0, r: 0 };
    groups.set(point.group, group).get(point.group)?.points.push(point);
  }
  // A small graph shows every title, and needs room for them.
  const spacing = !isGrouped ? 52 : points.length <= MOST_WITH_TITLES ? 40 : 19;
  for (const group of groups.values()) {
    spiral(group.points, spacing);
    const inside = group.points.flatMap((point) =>
      point.links.filter((link) => link.source === point && link.target.group === point.group),
    );
    if (points.length <= MOST_SIMULATED && inside.length > 0) settle(group.points, inside, spacing);
    const { x, y, r } = d3.packEnclose(group.points);
    for (const point of group.points) [point.x, point.y] = [point.x - x, point.y - y];
    group.r = r + spacing * 0.65;
  }
  arrange(groups, links);
  for (const { points: members, x, y } of groups.values()) {
    for (const point of members) [point.x, point.y] = [point.x + x, point.y + y];
  }
  return { points, links, groups: [...groups.values()].sort((a, b) => b.points.length - a.points.length) };
}
