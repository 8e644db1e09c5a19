description: Starts an area that loads by path, with its first constraint.
parameters:
  name: the area's name, such as billing
  path: the glob that loads it, such as src/pay/**
  about: one line that tells agents what it covers
  constraint: the first thing that must hold there
operations:
  - enable:
      module: area/${name}
      path: ${path}
      description: ${about}
  - add:
      type: constraint
      area: ${name}
      text: ${constraint}
