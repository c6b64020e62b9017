package textfile

import (
	"bufio"
	"errors"
	"io"
)

// EachLine visits every line of a stream as soon as it ends, blank ones too. A line ends with LF, CRLF or CR.
// Of a longer line it keeps only the first longest bytes.
func EachLine(in io.Reader, longest int, visit func(line string)) error {
	stream := bufio.NewReader(decode(in))
	var line []byte
	var previous byte
	for {
		c, err := stream.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			if len(line) > 0 {
				visit(string(line))
			}
			return nil
		case err != nil:
			return err
		case c == '\n' && previous == '\r':
			// The line was visited at the CR, because a caller that ends its lines so would wait for ever otherwise.
		case c == '\n' || c == '\r':
			visit(string(line))
			line = line[:0]
		case len(line) < longest:
			line = append(line, c)
		}
		previous = c
	}
}
