# Needs Go, Node 20, Python with pip, and make. Each target fetches the rest into .work/.
PYTHON ?= python3
GOLANGCI_LINT_VERSION := v2.12.2

# DSH_BIN names a host of your own, which spares the download.
HOST := $(if $(DSH_BIN),,.work/dsh)
NODE_TOOLS := .work/node_modules/.package-lock.json
RUFF := .work/python/bin/ruff
GOLANGCI_LINT := .work/bin/golangci-lint
PIP_INSTALL := PIP_ROOT_USER_ACTION=ignore $(PYTHON) -m pip install --quiet --disable-pip-version-check --no-compile --only-binary=:all:
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
UNIT_PACKAGES = $$(go list ./... | grep -v '^dsh-tool-search/test/')
export RUFF_CACHE_DIR := $(CURDIR)/.work/ruff-cache

.PHONY: demo test test-unit test-host test-walk test-page test-windows package lint format bench bench-speed bench-search setup setup-lint clean
.DELETE_ON_ERROR:

demo: setup
	@go run ./demo

test: test-unit test-host

test-unit:
	go test $(RACE) $(UNIT_PACKAGES)
	node --test --test-reporter=dot test/bridge/*.test.js

# Go's test cache can't see what the host reads, so these always run.
test-host: setup
	go test -count=1 -p=2 ./test/host ./test/harness ./test/walk

# Longer random walks than the one in test-host: LENGTH actions for each of SEEDS on each of HOSTS.
test-walk: SEEDS ?= 1 2 3 4 5
test-walk: LENGTH ?= 300
test-walk: setup
	go test -count=1 -timeout=0 -v ./test/walk -seeds '$(SEEDS)' -length $(LENGTH) $(if $(HOSTS),-hosts '$(HOSTS)')

# Apart from `test`, because it needs a Chromium: on the path, or named by CHROMIUM.
test-page: setup
	go test -count=1 ./test/page

# The unit tests and the main scenarios, built for Windows and run under Wine. Apart from `test`,
# because it needs root on Debian for amd64, micromamba and 3 GB of disk.
test-windows: .work/wine/ready .work/windows/host .work/windows/node/pnpm.cmd $(NODE_TOOLS)
	tarball=$$(go run ./packaging release .work/windows) && mv "$$tarball" .work/windows/plugin.tgz
	GOOS=windows go test -count=1 -exec '"$(CURDIR)/test/tools/wine.sh"' $(UNIT_PACKAGES) ./test/windows

package:
	go run ./packaging release dist

lint: setup-lint
	$(GOLANGCI_LINT) run
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	$(RUFF) check train
	$(RUFF) format --check train
	PYTHONPATH=.work/python $(PYTHON) -m mypy --config-file train/pyproject.toml --cache-dir .work/mypy-cache train

format: setup-lint
	$(GOLANGCI_LINT) fmt
	node_modules/.bin/biome check --write
	$(RUFF) format train

# docs/benchmarks.md explains SETS, RELEASE, WRITE and ARGS.
RELEASE ?= .work/release/dsh-tool-search-0.1.0.tgz
BENCH_FLAGS = --sets '$(SETS)' --release '$(abspath $(RELEASE))' $(if $(WRITE),--page docs/benchmarks.md) $(ARGS)

bench: setup $(RELEASE)
	go run ./bench/tasks $(BENCH_FLAGS)

bench-speed: setup $(RELEASE)
	go run ./bench/speed $(BENCH_FLAGS)

.work/release/dsh-tool-search-0.1.0.tgz:
	mkdir -p $(@D)/source
	git archive --output $(@D)/source.tar 824d177
	tar -xf $(@D)/source.tar -C $(@D)/source
	cd $(@D)/source && go run ./packaging local ..
	rm -rf $(@D)/source $(@D)/source.tar

bench-search: setup
	go run ./bench/search -sets '$(SETS)'

setup: $(HOST) $(NODE_TOOLS)

setup-lint: $(GOLANGCI_LINT) $(NODE_TOOLS) $(RUFF)

clean:
	rm -rf .work bin dist node_modules

.work/dsh: test/tools/host.txt
	rm -rf .work/host
	$(PIP_INSTALL) --no-deps --target .work/host -r $<
	ln -sf "$$(PYTHONPATH=.work/host $(PYTHON) -c 'import deepseek_harness_runtime as r; print(r.bundled_runtime_path())')" $@

# The link lets every script in the checkout resolve these packages.
$(NODE_TOOLS): test/tools/package.json test/tools/package-lock.json
	mkdir -p .work
	cp $^ .work/
	cd .work && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	rm -rf node_modules && ln -s .work/node_modules node_modules

.work/wine/ready: test/tools/install-wine.sh
	rm -rf $(@D)
	$< $(@D)
	test/tools/wine.sh wineboot --init >$(@D)/wineboot.log 2>&1
	touch $@

.work/windows/host: test/tools/host.txt
	rm -rf $@
	$(PIP_INSTALL) --no-deps --platform win_amd64 --target $@ -r $<

# `dsh plugin` needs pnpm, and both pnpm and the plugin's command line need Node.
.work/windows/node/pnpm.cmd:
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix '$(CURDIR)/$(@D)' --channel conda-forge --platform win-64 --no-deps nodejs=22
	printf '%s\r\n' '@node "%~dp0..\..\node_modules\pnpm\bin\pnpm.cjs" %*' >$@

# mypy comes with it.
$(RUFF): test/tools/python-lint.txt
	rm -rf .work/python
	$(PIP_INSTALL) --target .work/python -r $<

$(GOLANGCI_LINT):
	GOBIN='$(CURDIR)/$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
