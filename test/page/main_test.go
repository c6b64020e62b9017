// These tests run the installed package on the real web host, in headless Chromium. Only the model is scripted.
package page_test

import (
	"testing"

	"dsh-tool-search/test/harness"
)

func TestMain(m *testing.M) {
	m.Run()
	harness.RemoveScratch()
}
