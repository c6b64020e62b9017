package protocol

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// MaxMessageBytes is the longest line that is read.
const MaxMessageBytes = 128 << 20

// lineStream frames messages as lines. Unlike the library's streams it answers a
// bad line and goes on, and it keeps params from being decoded and encoded again.
type lineStream struct {
	in    *bufio.Reader
	limit int
	// params belong to the request being handled. The library handles one at a time, in order.
	params json.RawMessage
	// failure is why reading stopped, unless the input just ended.
	failure error

	writing sync.Mutex
	out     *json.Encoder
}

func newLineStream(in io.Reader, out io.Writer, limit int) *lineStream {
	return &lineStream{in: bufio.NewReaderSize(in, 1<<16), limit: limit, out: json.NewEncoder(out)}
}

type envelope struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Error   *jsonrpc2.Error `json:"error,omitempty"`
}

var errTooLong = errors.New("line too long")

// ReadObject hands the library the next well-formed request.
func (s *lineStream) ReadObject(message any) error {
	for {
		line, err := s.readLine()
		switch {
		case errors.Is(err, errTooLong):
			err = s.reject(nil, jsonrpc2.CodeInvalidRequest, fmt.Sprintf("the message is over the limit of %d bytes", s.limit))
		case err == nil && len(bytes.TrimSpace(line)) > 0:
			var accepted bool
			if accepted, err = s.decode(line, message); accepted {
				return nil
			}
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				s.failure = err
			}
			return io.EOF
		}
	}
}

// readLine skips the rest of a line that is too long, without keeping it.
func (s *lineStream) readLine() ([]byte, error) {
	var pieces [][]byte
	size := 0
	for {
		piece, err := s.in.ReadSlice('\n')
		if size += len(piece); size > s.limit {
			pieces = nil
		} else {
			pieces = append(pieces, bytes.Clone(piece))
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case size > s.limit:
			return nil, errTooLong
		case size > 0:
			return bytes.Join(pieces, nil), nil
		default:
			return nil, err
		}
	}
}

func (s *lineStream) decode(line []byte, message any) (accepted bool, err error) {
	var request envelope
	err = json.Unmarshal(line, &request)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return false, s.reject(nil, jsonrpc2.CodeParseError, fmt.Sprintf("the message is not JSON (at byte %d)", syntax.Offset))
	}
	if request.ID != nil && json.Unmarshal(request.ID, new(jsonrpc2.ID)) != nil || string(request.ID) == "null" {
		return false, s.reject(nil, jsonrpc2.CodeInvalidRequest, "the id must be a string or a whole number from 0")
	}
	if err == nil && request.Version == "2.0" && request.Method != "" && request.Error == nil {
		s.params, request.Params = request.Params, nil
		if bare, err := json.Marshal(request); err == nil && json.Unmarshal(bare, message) == nil {
			return true, nil
		}
	}
	return false, s.reject(request.ID, jsonrpc2.CodeInvalidRequest, `expected one object with "jsonrpc": "2.0" and a method`)
}

func (s *lineStream) reject(id json.RawMessage, code int64, reason string) error {
	if id == nil {
		id = json.RawMessage("null")
	}
	return s.WriteObject(envelope{Version: "2.0", ID: id, Error: &jsonrpc2.Error{Code: code, Message: reason}})
}

// WriteObject writes one message as one line.
func (s *lineStream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.out.Encode(message)
}

// Close does nothing: the process owns its standard streams.
func (s *lineStream) Close() error { return nil }
