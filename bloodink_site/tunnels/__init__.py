"""Remote play: running Tailscale Funnel or cloudflared, and telling what came through one."""
