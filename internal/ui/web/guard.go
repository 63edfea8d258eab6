package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// securityPolicy lets the page load nothing from elsewhere, run no inline script, and sit in no frame.
const securityPolicy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard rejects requests from other sites that are open in the user's browser. It checks the Origin header against
// cross-site requests, and the Host header against DNS rebinding, in which a site points its own name at this
// address.
func guard(hosts []string, next http.Handler) handler {
	origins := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", securityPolicy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		if !answersTo(r.Host, hosts) {
			return refuse(http.StatusForbidden, "this server does not answer to the host %.80q (use the address that it printed)", r.Host)
		}
		if origins.Check(r) != nil {
			return refuse(http.StatusForbidden, "a page from another origin may not use this server")
		}
		next.ServeHTTP(w, r)
		return nil
	}
}

// answersTo reports whether a Host header names this server; see [Config.Hosts]. It ignores the port, which
// differs if the client comes through a tunnel.
func answersTo(hostPort string, hosts []string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || len(hosts) > 0
	}
	named := func(name string) bool { return name != "" && strings.EqualFold(name, host) }
	return named("localhost") || slices.ContainsFunc(hosts, named)
}
