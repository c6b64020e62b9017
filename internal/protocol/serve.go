// Package protocol is the wire between the bridge and the sidecar: JSON-RPC 2.0,
// one message a line. docs/protocol.md describes it.
package protocol

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"dsh-tool-search/internal/text"

	"github.com/rs/zerolog"
	"github.com/sourcegraph/jsonrpc2"
)

// Version is the release. The bridge and the sidecar ship together, and must agree on it.
const Version = "0.2.0"

// Error codes beside those of JSON-RPC itself.
const (
	CodeWrongVersion = -32001
	CodeBadConfig    = -32002
	CodeOutOfOrder   = -32003
	CodeOverLimit    = -32004
)

// The bridge restarts a sidecar that is silent for five seconds. Indexing a huge
// catalog on a busy machine can take longer, so slow work says that it is alive, for a while.
const (
	heartbeat     = time.Second
	maxHeartbeats = 30
)

// method handles one request's raw params.
type method func(params json.RawMessage) (any, error)

// typed decodes a method's params.
func typed[Params, Result any](handle func(Params) (Result, error)) method {
	return func(raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil && raw != nil {
			return nil, fault(jsonrpc2.CodeInvalidParams, "invalid params: %v", err)
		}
		return handle(params)
	}
}

func fault(code int64, format string, args ...any) error {
	return &jsonrpc2.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Serve answers requests, in order, until in ends.
func Serve(in io.Reader, out, logs io.Writer) error {
	return serve(newLineStream(in, out, MaxMessageBytes), newSidecar().methods(), logs)
}

func serve(stream *lineStream, methods map[string]method, logs io.Writer) error {
	d := &dispatcher{stream, methods, zerolog.New(logs).With().Str("plugin", "dsh-tool-search").Logger()}
	<-jsonrpc2.NewConn(context.Background(), stream, d).DisconnectNotify()
	return stream.failure
}

type dispatcher struct {
	stream  *lineStream
	methods map[string]method
	log     zerolog.Logger
}

// Handle answers one request.
func (d *dispatcher) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	done := make(chan struct{})
	slow := time.AfterFunc(heartbeat, func() { beatUntil(ctx, conn, done) })
	result, err := d.run(request.Method)
	slow.Stop()
	close(done)
	if request.Notif {
		return
	}
	if failure := new(jsonrpc2.Error); errors.As(err, &failure) {
		err = conn.ReplyWithError(ctx, request.ID, failure)
	} else {
		err = conn.Reply(ctx, request.ID, result)
	}
	if err != nil {
		d.log.Error().Err(err).Str("method", request.Method).Msg("could not reply")
	}
}

func (d *dispatcher) run(name string) (result any, err error) {
	handle, known := d.methods[name]
	if !known {
		return nil, fault(jsonrpc2.CodeMethodNotFound, "no method is named %q", text.Clip(name, 100))
	}
	defer func() {
		// The panic's value is left out of the log: it could quote a query or an argument.
		if recover() != nil {
			d.log.Error().Str("method", name).Bytes("stack", debug.Stack()).Msg("request failed")
			result, err = nil, fault(jsonrpc2.CodeInternalError, "%s failed inside the sidecar; its log has the stack", name)
		}
	}()
	params := d.stream.params
	d.stream.params = nil
	return handle(params)
}

func beatUntil(ctx context.Context, conn *jsonrpc2.Conn, done <-chan struct{}) {
	for range maxHeartbeats {
		if conn.Notify(ctx, "working", nil) != nil {
			return
		}
		select {
		case <-done:
			return
		case <-time.After(heartbeat):
		}
	}
}
