// Package report prints a benchmark's figures as Markdown, and keeps them current in a page.
package report

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"
)

// A Table is a Markdown table in the making.
type Table struct {
	heading string
	rows    strings.Builder
}

// NewTable starts a table with its heading.
func NewTable(heading ...string) *Table {
	return &Table{heading: line(heading) + strings.Repeat("|---", len(heading)) + "|\n"}
}

// Row adds a row.
func (t *Table) Row(cells ...string) { t.rows.WriteString(line(cells)) }

// String is empty for a table without rows.
func (t *Table) String() string {
	if t.rows.Len() == 0 {
		return ""
	}
	return t.heading + t.rows.String()
}

func line(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// Hardware describes this machine.
func Hardware() string {
	model := "unknown CPU"
	if cpus, err := cpu.Info(); err == nil && len(cpus) > 0 {
		model = cpus[0].ModelName
	}
	return fmt.Sprintf("%d cores of %s, %s/%s, %s", runtime.NumCPU(), model, runtime.GOOS, runtime.GOARCH, runtime.Version())
}

// Publish prints a block of figures. Unless page is empty, it also puts them between that file's
// <!-- name --> and <!-- /name -->.
func Publish(page, name, figures string) error {
	fmt.Printf("## %s\n\n%s\n", name, figures)
	if page == "" {
		return nil
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	opening, closing := "<!-- "+name+" -->", "<!-- /"+name+" -->"
	before, rest, _ := strings.Cut(string(text), opening)
	_, after, found := strings.Cut(rest, closing)
	if !found {
		return fmt.Errorf("%s lacks the markers %s and %s", page, opening, closing)
	}
	// Without the blank line, the closing marker would be read as a row of the last table.
	return os.WriteFile(page, []byte(before+opening+"\n"+figures+"\n"+closing+after), 0o600)
}
