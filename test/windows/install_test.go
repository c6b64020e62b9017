package windows_test

import (
	"os"
	"testing"

	. "dsh-tool-search/test/harness"
)

// Windows refuses to delete a running program, and both an update and a removal delete the package.
func TestThePackageCanGoWhileTheSidecarRuns(t *testing.T) {
	t.Parallel()
	home := EmptyHome(t, Headless)
	home.Install()
	host := Start(t, Options{Home: home})
	host.SidecarPID()

	home.Uninstall()
	if left, err := os.ReadDir(home.ProfilePath("node_modules", "dsh-tool-search")); !os.IsNotExist(err) {
		t.Fatalf("the removal left %v (error: %v)", left, err)
	}
	home.Install()
	host.Restart()
	host.SidecarPID()
}
