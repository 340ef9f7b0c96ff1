// Package web is the player in a browser. It carries package protocol over HTTP. The page is embedded, and loads
// nothing from elsewhere.
//
// The routes serve that page alone, and are no interface for other programs. No route takes a path.
package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/protocol"
)

//go:embed static
var static embed.FS

// A Server shows one player to any number of pages.
type Server struct {
	Host    *host.Host
	Library protocol.Library
	Theme   *picture.Theme
	Proxy   *url.URL // where a proxy shows the page, or nil

	listener net.Listener
	hostName string // as the user named it
	token    string
	uploads  chan struct{} // has a token for each that is under way

	mutex    sync.Mutex
	sessions map[string]*protocol.Session // by the name that each page gives itself
}

// Listen opens an address: HOST:PORT, or a port of the loopback interface. It returns the address for a browser.
func (s *Server) Listen(address string) (page string, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		port = address
	}
	if s.hostName, s.token = host, rand.Text(); host == "" {
		s.hostName = "127.0.0.1"
	}
	if s.listener, err = net.Listen("tcp", net.JoinHostPort(s.hostName, port)); err != nil {
		return "", fmt.Errorf("cannot listen on %s: %w", address, errors.Unwrap(err))
	}
	if ip := net.ParseIP(s.hostName); ip != nil && ip.IsUnspecified() {
		if s.hostName, err = os.Hostname(); err != nil {
			s.hostName = "localhost"
		}
	}
	_, port, _ = net.SplitHostPort(s.listener.Addr().String())
	if s.Proxy != nil {
		return strings.TrimSuffix(s.Proxy.String(), "/") + "/?token=" + s.token, nil
	}
	return fmt.Sprintf("http://%s/?token=%s", net.JoinHostPort(s.hostName, port), s.token), nil
}

// Address returns where the server listens.
func (s *Server) Address() net.Addr { return s.listener.Addr() }

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context) error {
	s.sessions, s.uploads = map[string]*protocol.Session{}, make(chan struct{}, maxUploads)
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.file)
	routes.HandleFunc("GET /{name}", s.file)
	routes.HandleFunc("GET /static/{token}/{name}", s.file)
	routes.HandleFunc("GET /socket", s.socket)
	for pattern, route := range protocol.Routes() {
		routes.Handle(pattern, s.handler(route))
	}
	server := &http.Server{
		Handler: s.guarded(routes), ReadTimeout: requestTime, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports what matters
	if err := server.Serve(s.listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// guarded lets through only requests from our own page, or from someone who was given its address.
func (s *Server) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy":      "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
			"Cross-Origin-Resource-Policy": "same-origin",
			"Referrer-Policy":              "same-origin",
			"X-Content-Type-Options":       "nosniff",
			"Cache-Control":                "no-store",
		} {
			w.Header().Set(name, value)
		}
		switch {
		case !s.knownAs(r.Host):
			http.Error(w, "This server does not answer to that host name. Behind a proxy, give life its address with --proxy.", http.StatusForbidden)
		case !s.isOwnOrigin(r):
			http.Error(w, "This server does not answer other sites. Behind a proxy, give life its address with --proxy.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(tokenOf(r)), []byte(s.token)) == 0:
			http.Error(w, "Open the whole address that life printed, with its token.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// tokenOf returns the token of a request. The page's modules have it in their path, which their imports inherit.
func tokenOf(r *http.Request) string {
	if rest, ok := strings.CutPrefix(r.URL.Path, "/static/"); ok {
		token, _, _ := strings.Cut(rest, "/")
		return token
	}
	return r.URL.Query().Get("token")
}

// isOwnOrigin reports whether a request comes from our page, or from no page at all.
func (s *Server) isOwnOrigin(r *http.Request) bool {
	own := []string{"", "http://" + r.Host, "https://" + r.Host}
	if s.Proxy != nil {
		own = append(own, s.Proxy.Scheme+"://"+s.Proxy.Host)
	}
	return slices.ContainsFunc(own, func(origin string) bool { return strings.EqualFold(origin, r.Header.Get("Origin")) })
}

// knownAs reports whether a Host header names this server. Any other name may be one that a hostile site has pointed
// here. The port is free, because a tunnel changes it.
func (s *Server) knownAs(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	if s.Proxy != nil && strings.EqualFold(host, s.Proxy.Hostname()) {
		return true
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		own, _ := s.listener.Addr().(*net.TCPAddr)
		return ip.IsLoopback() || !own.IP.IsLoopback()
	}
	return strings.EqualFold(host, "localhost") || strings.EqualFold(host, s.hostName)
}

// file sends a part of the page.
func (s *Server) file(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.PathValue("name"), "index.html")
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if path.Ext(name) == ".js" { // a browser runs no module of another type, and Windows may have been told of one
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(bytes.ReplaceAll(content, []byte("{{token}}"), []byte(s.token))))
}
