package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const maxTarballBytes = 30_000_000

type manifest struct {
	Name, Version string
	// Files holds plain paths, not patterns.
	Files []string
}

// pack writes the tarball itself, because `npm pack` would run `prepare` and take whatever is in bin/.
func pack(dir string, targets []target) error {
	data, err := os.ReadFile("package.json")
	if err != nil {
		return err
	}
	var pkg manifest
	if err := json.Unmarshal(data, &pkg); err != nil {
		return fmt.Errorf("package.json: %w", err)
	}
	built, err := os.MkdirTemp("", "dsh-tool-search-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(built) }()
	for _, target := range targets {
		if err := target.build(built); err != nil {
			return err
		}
	}

	tarball, err := archive(pkg, built)
	if err != nil {
		return err
	}
	if len(tarball) > maxTarballBytes {
		return fmt.Errorf("the tarball takes %d bytes, over the limit of %d", len(tarball), maxTarballBytes)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	path := filepath.Join(dir, pkg.Name+"-"+pkg.Version+".tgz")
	if err := os.WriteFile(path, tarball, 0o644); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

// archive holds what npm would pack, with bin/ taken from the folder built.
func archive(pkg manifest, built string) ([]byte, error) {
	readmes, err := filepath.Glob("README*")
	if err != nil {
		return nil, err
	}
	var tarball bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&tarball, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	files := tar.NewWriter(zipped)
	for _, path := range append(append(readmes, "package.json", "LICENSE"), pkg.Files...) {
		root := "."
		if path == "bin" {
			root = built
		}
		if err := addTree(files, os.DirFS(root), path); err != nil {
			return nil, err
		}
	}
	err = errors.Join(files.Close(), zipped.Close())
	return tarball.Bytes(), err
}

func addTree(files *tar.Writer, root fs.FS, top string) error {
	return fs.WalkDir(root, top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, path)
		if err != nil {
			return err
		}
		header := &tar.Header{Name: "package/" + path, Size: int64(len(data)), Mode: 0o644}
		if strings.HasPrefix(path, "bin/") || bytes.HasPrefix(data, []byte("#!")) {
			header.Mode = 0o755
		}
		if err := files.WriteHeader(header); err != nil {
			return err
		}
		_, err = files.Write(data)
		return err
	})
}
