package harness

import (
	"slices"
)

// RunHeadless runs one task with DSH's own headless runner, as a second host on the same home and Model.
// It returns what that printed, and fails unless it exits with 0.
func (h *Host) RunHeadless(task string, env ...string) string {
	h.t.Helper()
	rows := slices.DeleteFunc(h.patch(nil), func(row Row) bool {
		inserted, _ := row["insert"].([]Row)
		return row["id"] == "headless-runner" || (len(inserted) > 0 && inserted[0]["id"] == "harness-driver")
	})
	patch := h.Home.ProfilePath("headless.patch.yml")
	h.Home.writeJSON(patch, rows)
	cmd := h.Home.command("--profile", Headless, "--patch", patch, task)
	cmd.Env, cmd.Dir = slices.Concat(cmd.Env, h.env(), env), h.Home.Workspace
	printed, err := output(cmd)
	check(h.t, err)
	return printed
}
