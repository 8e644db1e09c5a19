//! Keeps other sites and other users out: `Host`, `Origin`, the token, and the headers of each reply.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;

use super::reply;
use crate::error::{Error, Result};
use crate::text::hash;

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", "default-src 'none'; frame-ancestors 'none'"),
    ("cache-control", "no-store"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
];

pub(super) struct Guard {
    pub(super) port: u16,
    pub(super) token: String,
}

/// 128 random bits, in hexadecimal.
pub(super) fn random_word() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::io(format!("the system gives no random numbers: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// The page may load from this server alone. The editor adds its style sheet with `nonce`.
pub(super) fn page_policy(nonce: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}

fn header_of(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// A site that points its own name at 127.0.0.1 still sends that name as `Host`.
pub(super) async fn require_local(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let host = header_of(&request, header::HOST).unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(guard.port);
    let is_own =
        header_of(&request, header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let mut response = if is_local && is_own {
        next.run(request).await
    } else {
        let error = Error::refused("the viewer answers only its own page on this machine")
            .hint("open the URL that `custodian ui` printed");
        reply::failure_as(StatusCode::FORBIDDEN, &error)
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(super) async fn require_token(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let given = header_of(&request, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    // Comparing hashes takes a time that tells nothing of the token.
    if hash::of_parts(given, 64) == hash::of_parts([&guard.token], 64) {
        return next.run(request).await;
    }
    let error = Error::refused("the token is missing, or is that of an earlier run")
        .hint("open the URL that `custodian ui` printed");
    reply::failure_as(StatusCode::UNAUTHORIZED, &error)
}
