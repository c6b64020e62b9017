package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/userfile/patchfile"
	"dsh-tool-search/internal/userfile/textfile"
)

// maxPatchMegabytes is about a hundred times the dump of DSH's web profile.
const maxPatchMegabytes = 4

var checkCommand = command{
	name:      "check",
	arguments: "FILE",
	summary:   "validate the plugin's row in a patch file or a config dump",
	details: `Prints each fault with its line and its fix. FILE is a cordis.patch.yml, or - for stdin:

  dsh --profile web --dump-config | dsh-tool-search check -`,
	setUp: func(*pflag.FlagSet) action { return check },
}

func check(out output, arguments []string) error {
	if len(arguments) != 1 {
		return usagef("name one FILE to check, or - for stdin")
	}
	file, err := textfile.Read(arguments[0], maxPatchMegabytes)
	if err != nil {
		return err
	}
	report := patchfile.Check(file.Text)
	for _, finding := range report.Findings {
		kind := "note"
		if finding.Fault {
			kind = "error"
		}
		out.linef("%s: %s: %s", placeOf(file, finding), kind, finding.Message)
	}
	switch faults := report.Faults(); {
	case faults == 1:
		return errors.New("1 error")
	case faults > 1:
		return fmt.Errorf("%d errors", faults)
	case len(report.Keys) == 0:
		out.linef("%s: ok, with the default settings", file.Name)
	default:
		out.linef("%s: ok, sets %s", file.Name, strings.Join(report.Keys, ", "))
	}
	return nil
}

func placeOf(file textfile.File, finding patchfile.Finding) string {
	if finding.Line == 0 {
		return file.Name
	}
	return fmt.Sprintf("%s:%d", file.Name, finding.Line)
}
