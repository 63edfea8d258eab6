package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// policy lets the page load nothing from elsewhere, run no inline script, and sit in no frame.
const policy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps out the other sites that are open in the user's browser. Such a
// site gives itself away by its Origin or, if it has pointed its own name at
// this address, by its Host.
func guard(hosts []string, next http.Handler) handler {
	origins := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", policy)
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

// answersTo ignores the port, which a tunnel may change.
func answersTo(hostPort string, hosts []string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || len(hosts) > 0
	}
	named := func(name string) bool { return name != "" && strings.EqualFold(name, host) }
	return named("localhost") || slices.ContainsFunc(hosts, named)
}
