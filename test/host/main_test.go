// These tests run the installed package on the real host. Only the model is scripted.
package host_test

import (
	"testing"

	"dsh-tool-search/test/harness"
)

func TestMain(m *testing.M) {
	m.Run()
	harness.RemoveScratch()
}
