// Package harness drives a real DSH host, with the plugin installed as a user installs it and a
// scripted model on loopback. The host tests, the demo and the benchmarks share it.
//
//	host := harness.Start(t, harness.Options{Tools: []harness.Tool{{Name: "weather"}}})
//	turn := host.NewAgent().Run("Is it raining?",
//		harness.Call("tool_search", `{"query": "weather"}`),
//		harness.Call("weather", nil),
//		harness.Say("No."))
//
// It needs `make setup`, and reads three variables: DSH_BIN names the host, DSH_PACKAGE a tarball to
// install in place of one packed from the checkout, and DSH_GENERATION is the default of
// [Options.Generation].
package harness

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

// patience bounds every wait, so that a hang fails with the host's stderr.
const patience = 90 * time.Second

// T is the part of testing.TB that the harness uses. Whatever goes wrong calls Fatalf.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Main runs body as a program, cleans up after it, and exits with 1 if it failed.
func Main(body func(T)) {
	p := &program{}
	runToEnd(func() { body(p) })
	for len(p.cleanups) > 0 {
		last := p.cleanups[len(p.cleanups)-1]
		p.cleanups = p.cleanups[:len(p.cleanups)-1]
		runToEnd(last)
	}
	RemoveScratch()
	if p.failed.Load() {
		os.Exit(1)
	}
}

// runToEnd gives f a goroutine of its own, which Fatalf can end.
func runToEnd(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

type program struct {
	cleanups []func()
	failed   atomic.Bool
}

func (p *program) Helper()          {}
func (p *program) Cleanup(f func()) { p.cleanups = append(p.cleanups, f) }

func (p *program) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	p.failed.Store(true)
	runtime.Goexit()
}

// Eventually polls until done reports true, and fails with what it was waiting for if it never does.
func Eventually(t T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience / 3); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func check(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}
