package main

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A fault is what a gateway does to one bulk request.
type fault int

const (
	none fault = iota
	tooManyRequests
	timeOutAfterWrite
	hangUpAfterWrite
	faults
)

func (f fault) String() string {
	return [...]string{"none", "429", "504 after the write", "hang-up after the write"}[f]
}

// A gateway is a proxy in front of the test's server.
type gateway struct {
	*httptest.Server
	bulks   atomic.Int64
	mu      sync.Mutex
	planned []fault
	dealt   map[fault]int
}

func newGateway(t *testing.T, server string) *gateway {
	target, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	g, proxy := &gateway{dealt: map[fault]int{}}, httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	g.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch g.deal(r) {
		case tooManyRequests:
			w.WriteHeader(http.StatusTooManyRequests)
		case timeOutAfterWrite:
			proxy.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusGatewayTimeout)
		case hangUpAfterWrite:
			proxy.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(g.Close)
	return g
}

func (g *gateway) plan(f fault) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if f != none {
		g.planned = append(g.planned, f)
	}
}

func (g *gateway) deal(r *http.Request) (f fault) {
	if !strings.HasSuffix(r.URL.Path, "/_bulk") {
		return none
	}
	g.bulks.Add(1)
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.planned) > 0 {
		f, g.planned = g.planned[0], g.planned[1:]
		g.dealt[f]++
	}
	return f
}

func (g *gateway) met() map[fault]int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return maps.Clone(g.dealt)
}
