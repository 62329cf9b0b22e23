"""A stand-in for Discord's REST API, gateway and CDN on loopback, written from Discord's developer docs."""
