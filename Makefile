.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help test simulate mutations histories lint check-deploy fmt generate install dist

# Tools are installed apart from go.mod, so that they force no versions on it.
TOOLS ?= .tools
GOLANGCI_VERSION := 2.12.2
SQLC_VERSION := v1.31.1
WORKFLOWCHECK_VERSION := v0.6.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/bin/golangci-lint
SQLC := $(TOOLS)/sqlc-$(SQLC_VERSION)/sqlc
WORKFLOWCHECK := $(TOOLS)/workflowcheck-$(WORKFLOWCHECK_VERSION)/workflowcheck
KUBERNETES_VERSION := 1.34.3
COMPOSE_VERSION := 5.5.1
DEPLOY_TOOLS := $(TOOLS)/deploy-$(KUBERNETES_VERSION)-$(COMPOSE_VERSION)
SQLC_CONFIG := internal/store/sqlc.yaml

# Only packages with tests are named: the others include those that link the
# Temporal server, which -race would compile a second time.
PACKAGES ?= ./...
WITH_TESTS := {{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}
TEST_BIN := bin/race

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
DIST_NAME = pitboss-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
DIST_FILES := LICENSE README.md docs

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

test: ## Run all tests; narrow them with PACKAGES=./tests/... TESTFLAGS='-run Name'
	go build -o $(TEST_BIN)/ ./cmd/pitboss-dev
	go build -o $(TEST_BIN)/ -race ./cmd/pitboss
	packages=$$(go list -f '$(WITH_TESTS)' $(PACKAGES)) && \
		TEST_BINARIES="$$PWD/$(TEST_BIN)" go test -race -count=1 -timeout=20m $$packages $(TESTFLAGS)

HANDS ?= 100000
SEED ?= 1
simulate: ## Play HANDS=100000 simulated hands under faults, from SEED=1 on
	GOGC=400 go test -count=1 -timeout=0 -v ./tests/sim -run TestSimulation -seed $(SEED) -seed-hands 1000 -hands $(HANDS)

mutations: ## Plant bugs in internal/table, and require that the simulator catches each
	go test -count=1 -timeout=30m -v ./tests/sim -run TestMutations -mutate

histories: ## Add new workflow histories to tests/replay; narrow them with SCENARIO=Deposit/expired
	go test -count=1 -v ./tests/replay -run 'TestRecord$$/$(SCENARIO)' -record

lint: $(GOLANGCI) $(SQLC) $(WORKFLOWCHECK) ## Run the linters, and check go.mod and the generated code
	go mod tidy -diff
	$(SQLC) diff --file $(SQLC_CONFIG)
	go vet ./...
	$(GOLANGCI) run --allow-parallel-runners ./...
	$(WORKFLOWCHECK) ./workflows/...

check-deploy: $(if $(shell command -v micromamba),$(DEPLOY_TOOLS)) ## Check docker-compose.yml and deploy/ with the tools that read them
	PATH="$(abspath $(DEPLOY_TOOLS))/bin:$$PATH:/usr/sbin" deploy/check.sh

fmt: $(GOLANGCI) ## Format the Go code
	$(GOLANGCI) fmt ./...

generate: $(SQLC) ## Regenerate the Go code for the SQL queries
	$(SQLC) generate --file $(SQLC_CONFIG)

install: ## Install pitboss and pitboss-dev into GOBIN (default ~/go/bin)
	go install ./cmd/pitboss ./cmd/pitboss-dev

dist: ## Pack both programs and the manual into dist/
	rm -rf dist/$(DIST_NAME)
	go build -ldflags='-s -w' -o dist/$(DIST_NAME)/ ./cmd/pitboss ./cmd/pitboss-dev
	cp -R $(DIST_FILES) dist/$(DIST_NAME)/
	tar -C dist -czf dist/$(DIST_NAME).tar.gz $(DIST_NAME)
	rm -rf dist/$(DIST_NAME)

# $(call go-install,PACKAGE@VERSION) builds the tool that is the rule's target.
go-install = mkdir -p $(@D) && GOBIN="$$(cd $(@D) && pwd)" CGO_ENABLED=0 go install $(1)

# conda-forge's build arrives in seconds; compiling it takes minutes.
$(GOLANGCI):
ifneq ($(shell command -v micromamba),)
	micromamba create --yes --quiet --prefix "$(abspath $(@D)/..)" --channel conda-forge golangci-lint=$(GOLANGCI_VERSION)
else
	$(call go-install,github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION))
endif

$(DEPLOY_TOOLS):
	micromamba create --yes --quiet --prefix "$(abspath $@)" --channel conda-forge docker-compose=$(COMPOSE_VERSION) \
		kubernetes-server=$(KUBERNETES_VERSION) kubernetes-client=$(KUBERNETES_VERSION) etcd

$(SQLC):
	$(call go-install,github.com/sqlc-dev/sqlc/cmd/sqlc@$(SQLC_VERSION))

$(WORKFLOWCHECK):
	$(call go-install,go.temporal.io/sdk/contrib/tools/workflowcheck@$(WORKFLOWCHECK_VERSION))
