// Command packaging builds the npm package. Run it from the root of the checkout.
package main

import (
	"errors"
	"fmt"
	"os"
)

const usage = `usage:
  go run ./packaging sidecar      build this platform's binary into bin/, as a git install does
  go run ./packaging local DIR    write a tarball with this platform's binary, and print its path
  go run ./packaging release DIR  write a tarball with every platform's binary, and print its path`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 1 && args[0] == "sidecar":
		return localTarget.build(".")
	case len(args) == 2 && args[0] == "local":
		return pack(args[1], []target{localTarget})
	case len(args) == 2 && args[0] == "release":
		return pack(args[1], releaseTargets)
	default:
		return errors.New(usage)
	}
}
