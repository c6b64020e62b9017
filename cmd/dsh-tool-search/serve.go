package main

import (
	"os"

	"github.com/mattn/go-isatty"
	"github.com/spf13/pflag"

	"dsh-tool-search/internal/protocol"
)

var serveCommand = command{
	name:    "serve",
	summary: "run the sidecar; DSH does this for you",
	details: "Speaks JSON-RPC 2.0 on stdin and stdout, one message a line, until stdin ends.",
	setUp:   func(*pflag.FlagSet) action { return serve },
}

func serve(_ output, arguments []string) error {
	if err := noArguments(arguments); err != nil {
		return err
	}
	if isatty.IsTerminal(os.Stdin.Fd()) {
		warnf("DSH starts this sidecar itself. It is waiting for JSON-RPC; Ctrl+C ends it. To try a query, run '%s search --help'.", program)
	}
	return protocol.Serve(os.Stdin, os.Stdout, os.Stderr)
}

var versionCommand = command{
	name:    "version",
	summary: "print the version",
	details: "Prints the version.",
	setUp:   func(*pflag.FlagSet) action { return version },
}

func version(out output, arguments []string) error {
	if err := noArguments(arguments); err != nil {
		return err
	}
	out.printf("%v\n", protocol.Version)
	return nil
}
