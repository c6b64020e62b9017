// Command dsh-tool-search is the plugin's sidecar, and a command line for its
// search and its settings.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/names"
)

const program = "dsh-tool-search"

// Exit codes. A search that finds nothing has still worked.
const (
	exitOK       = 0
	exitBadInput = 1
	exitUsage    = 2
)

// command is one word after the program's name.
type command struct {
	name, arguments, summary, details string
	// setUp declares the command's flags, and returns what runs once they are parsed.
	setUp func(flags *pflag.FlagSet) action
}

type action func(out output, arguments []string) error

var commands = []command{searchCommand, evalCommand, checkCommand, serveCommand, versionCommand}

// usageError is a mistake on the command line, as opposed to one in a file.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:])) }

func run(arguments []string) int {
	out := output{bufio.NewWriterSize(os.Stdout, 64<<10)}
	help, err := dispatch(out, arguments)
	if err = cmp.Or(err, out.Flush()); err == nil {
		return exitOK
	}
	warnf("%v", err)
	if errors.As(err, &usageError{}) {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", help)
		return exitUsage
	}
	return exitBadInput
}

// dispatch runs a command, and says whose help would explain a usage error.
func dispatch(out output, arguments []string) (help string, err error) {
	known := make([]string, len(commands))
	for i, c := range commands {
		known[i] = c.name
	}
	if len(arguments) == 0 {
		return program, usagef("name a command: %s", strings.Join(known, ", "))
	}
	name, arguments := arguments[0], arguments[1:]
	switch name {
	case "help", "--help", "-h":
		if len(arguments) == 0 {
			printOverview(out)
			return program, nil
		}
		name, arguments = arguments[0], []string{"--help"}
	case "--version":
		name = "version"
	}
	i := slices.Index(known, name)
	if i < 0 {
		return program, usagef("unknown command %.80q%s", name, didYouMean(name, known))
	}
	return program + " " + name, commands[i].run(out, arguments)
}

func (c command) run(out output, arguments []string) error {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	act := c.setUp(flags)
	help := flags.BoolP("help", "h", false, "show this help")
	if err := flags.Parse(arguments); err != nil {
		return usageError{err}
	}
	if *help {
		out.printf("Usage: %s\n\n%s\n\nOptions:\n", strings.TrimSpace(program+" "+c.name+" "+c.arguments), c.details)
		flags.VisitAll(func(flag *pflag.Flag) { printOption(out, flag) })
		return nil
	}
	return act(out, flags.Args())
}

func printOption(out output, flag *pflag.Flag) {
	const indent = "                  "
	value, usage := pflag.UnquoteUsage(flag)
	switch {
	case flag.Value.Type() == "bool":
		value = ""
	case flag.DefValue != "":
		usage += " (default " + flag.DefValue + ")"
	}
	out.printf("%-*s%s\n", len(indent), "  --"+flag.Name+" "+value, strings.ReplaceAll(usage, "\n", "\n"+indent))
}

func printOverview(out output) {
	out.printf("Tool search for DeepSeek Harness.\n\nUsage: %s COMMAND [OPTIONS]\n\nCommands:\n", program)
	for _, c := range commands {
		out.printf("  %-9s%s\n", c.name, c.summary)
	}
	out.printf("\nRun '%s COMMAND --help' for its options. A FILE of - is stdin.\n", program)
	out.printf("Exit codes: %d done, %d bad input, %d bad usage.\n", exitOK, exitBadInput, exitUsage)
}

func didYouMean(wrong string, known []string) string {
	if nearest := names.Nearest(wrong, known, 1); len(nearest) > 0 {
		return "; did you mean " + nearest[0] + "?"
	}
	return ""
}

func noArguments(arguments []string) error {
	if len(arguments) > 0 {
		return usagef("unexpected argument %.80q", arguments[0])
	}
	return nil
}
