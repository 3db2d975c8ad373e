VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
PREFIX  ?= $(HOME)/.local
LINTER  := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

# For `make bench`: a folder of models, a list of jobs on them (see internal/tools/bench/jobs.go), and the command that runs TLC.
MODELS ?= specs
JOBS   ?=
TLC    ?=

ifeq ($(shell uname),Darwin)
export CGO_CFLAGS  += -O2 -I$(shell brew --prefix)/include
export CGO_LDFLAGS += -L$(shell brew --prefix)/lib
endif

.PHONY: build setup test race demo install dist bench lint clean

build: setup
	go build -ldflags "-X main.version=$(VERSION)" -o bin/fathom ./cmd/fathom

setup:
	@scripts/setup.sh g++ libz3-dev libcadical-dev

test: build
	go test ./...
	bin/fathom suite specs/fathom.toml

# The packages in which goroutines share data.
race: setup
	go test -race -short ./internal/portfolio/... ./internal/interp/explore ./internal/engine/sweep ./internal/command/check ./internal/command/job

# Exit code 12 means that an invariant is violated, which is what the demo is there to show.
demo: build
	bin/fathom check specs/lease/Lease.tla --config specs/lease/Unfenced.cfg --shortest; test $$? -eq 12

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/fathom "$(DESTDIR)$(PREFIX)/bin/fathom"

dist: setup
	scripts/dist.sh "$(VERSION)"

bench: build
	go run ./internal/tools/bench -fathom bin/fathom -models "$(MODELS)" -jobs "$(JOBS)" -tlc "$(TLC)" $(BENCHFLAGS)

lint: setup
	go vet ./...
	go run $(LINTER) run

clean:
	rm -rf bin dist
