// Package web is the player in a browser. The page is embedded, and loads nothing from elsewhere.
//
// The routes serve that page alone, and are no interface for other programs. No route takes a path.
package web

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/player"
	"github.com/life/life/internal/world"
)

//go:embed static
var static embed.FS

// A Server shows one player to any number of pages.
type Server struct {
	Player  *player.Player
	Theme   *picture.Theme
	Options world.Options // for patterns that are pasted or dropped

	listener net.Listener
	host     string // as the user named it
	token    string
	loading  sync.Mutex // one pattern at a time, since each may take all the memory that is allowed
}

// Listen opens an address: HOST:PORT, or a port of the loopback interface. It returns the address for a browser.
func (s *Server) Listen(address string) (url string, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		port = address
	}
	if s.host, s.token = host, rand.Text(); host == "" {
		s.host = "127.0.0.1"
	}
	if s.listener, err = net.Listen("tcp", net.JoinHostPort(s.host, port)); err != nil {
		return "", fmt.Errorf("cannot listen on %s: %w", address, errors.Unwrap(err))
	}
	if ip := net.ParseIP(s.host); ip != nil && ip.IsUnspecified() {
		if s.host, err = os.Hostname(); err != nil {
			s.host = "localhost"
		}
	}
	_, port, _ = net.SplitHostPort(s.listener.Addr().String())
	return fmt.Sprintf("http://%s/?token=%s", net.JoinHostPort(s.host, port), s.token), nil
}

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context) error {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.file("index.html"))
	for _, name := range []string{"style.css", "screen.js", "graph.js", "page.js"} {
		routes.HandleFunc("GET /"+name, s.file(name))
	}
	routes.HandleFunc("GET /socket", s.socket)
	routes.HandleFunc("GET /menu", menu)
	routes.HandleFunc("GET /state", s.download)
	routes.HandleFunc("POST /state", s.upload)
	server := &http.Server{
		Handler: s.guarded(routes), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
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
		switch origin := r.Header.Get("Origin"); {
		case !s.knownAs(r.Host):
			http.Error(w, "This server does not answer to that host name.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "This server does not answer other sites.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(s.token)) == 0:
			http.Error(w, "Open the whole address that life printed, with its token.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knownAs reports whether a Host header names this server. Any other name may be one that a hostile site has pointed
// here. The port is free, because a tunnel changes it.
func (s *Server) knownAs(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		own, _ := s.listener.Addr().(*net.TCPAddr)
		return ip.IsLoopback() || !own.IP.IsLoopback()
	}
	return strings.EqualFold(host, "localhost") || strings.EqualFold(host, s.host)
}

func (s *Server) file(name string) http.HandlerFunc {
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		panic(err)
	}
	content = bytes.ReplaceAll(content, []byte("{{token}}"), []byte(s.token))
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
