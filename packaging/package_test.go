package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"dsh-tool-search/internal/protocol"
)

func readManifest(t *testing.T, into any) {
	t.Helper()
	data, err := os.ReadFile("package.json")
	if err := errors.Join(err, json.Unmarshal(data, into)); err != nil {
		t.Fatal(err)
	}
}

func TestPackageAndSidecarShareAVersion(t *testing.T) {
	t.Chdir("..")
	var pkg manifest
	readManifest(t, &pkg)
	if pkg.Version != protocol.Version {
		t.Errorf("package.json has version %s, and the sidecar %s", pkg.Version, protocol.Version)
	}
}

func TestReleasePathsUseNodesWords(t *testing.T) {
	var got []string
	for _, target := range releaseTargets {
		got = append(got, filepath.ToSlash(target.path()))
	}
	want := []string{
		"bin/linux-x64/dsh-tool-search", "bin/linux-arm64/dsh-tool-search",
		"bin/darwin-x64/dsh-tool-search", "bin/darwin-arm64/dsh-tool-search",
		"bin/win32-x64/dsh-tool-search.exe", "bin/win32-arm64/dsh-tool-search.exe",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestArchiveHoldsWhatTheManifestNames(t *testing.T) {
	t.Chdir("..")
	built := t.TempDir()
	if err := errors.Join(os.Mkdir(built+"/bin", 0o755), os.WriteFile(built+"/bin/sidecar", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	var pkg struct {
		manifest
		Exports, Bin map[string]string
	}
	readManifest(t, &pkg)
	tarball, err := archive(pkg.manifest, built)
	if err != nil {
		t.Fatal(err)
	}

	want := map[string]int64{"bin/sidecar": 0o755, pkg.Bin[pkg.Name]: 0o755, "plugin.yaml": 0o644, "LICENSE": 0o644}
	for _, file := range pkg.Exports {
		want[file] = 0o644
	}
	got := modesIn(t, tarball)
	for file, mode := range want {
		if name := path.Join("package", file); got[name] != mode {
			t.Errorf("%s has mode %o, want %o", name, got[name], mode)
		}
	}
}

func modesIn(t *testing.T, tarball []byte) map[string]int64 {
	t.Helper()
	unzipped, err := gzip.NewReader(bytes.NewReader(tarball))
	if err != nil {
		t.Fatal(err)
	}
	modes := map[string]int64{}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return modes
		}
		if err != nil {
			t.Fatal(err)
		}
		modes[header.Name] = header.Mode
	}
}
