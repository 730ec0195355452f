PREFIX ?= /usr/local
BINARY := .build/release/movies
SHARE := $(DESTDIR)$(PREFIX)/share
INSTALLED := $(DESTDIR)$(PREFIX)/bin/movies
MAN := $(SHARE)/man/man1/movies.1
BASH := $(SHARE)/bash-completion/completions/movies
ZSH := $(SHARE)/zsh/site-functions/_movies
FISH := $(SHARE)/fish/vendor_completions.d/movies.fish
FORMAT := --configuration Config/swift-format.json --recursive --parallel Package.swift Sources Tests
SCRIPTS := Sources/Features/MoviesSite/Web/site.js Sources/Interface/MoviesWeb/Web/app.js
WORKER := Sources/Interface/MoviesWeb/Web/worker.js
TSC := /usr/bin/tsc --allowJs --checkJs --strict --noEmit --target es2019 --typeRoots Config
TOOL := python3 -B Tests/Tools

# Nothing reads the debug information, and it slows the build.
export BUILD_FLAGS := -debug-info-format none $(SWIFT_FLAGS)
# The Swift runtime is linked in, so the program starts faster and runs where no toolchain is.
RELEASE := swift build -c release --product movies --static-swift-stdlib $(BUILD_FLAGS)
TEST := swift test --disable-xctest $(BUILD_FLAGS)
# Specializing generic code takes most of the compiler's time. `make run` leaves that out, until `make build` has run.
QUICK := -Xswiftc -Xllvm -Xswiftc -sil-disable-pass=generic-specializer
FULLY_BUILT := .build/fully-built

.PHONY: build run test lint format docs install uninstall deb torture bench clean
.PHONY: check-api check-layers check-names check-install check-carriers check-player check-site
.PHONY: check-serve check-calendar check-manual

build:
	@.ci/install build
	@$(RELEASE) >&2
	@touch $(FULLY_BUILT)

run:
	@.ci/install build
	@$(RELEASE) $(if $(wildcard $(FULLY_BUILT)),,$(QUICK)) >&2
	@$(BINARY) $(ARGS)

test:
	@.ci/install build test
	$(TEST)

lint:
	@.ci/install lint
	swift format lint --strict $(FORMAT)
	shellcheck .ci/run .ci/install .ci/deb
	/usr/bin/flake8 --max-line-length 120 --extend-ignore E203 Tests/Tools
	/usr/bin/mypy --strict --cache-dir .build/mypy Tests/Tools
	NODE_PATH=/usr/share/nodejs /usr/bin/eslint --no-eslintrc --config Config/eslint.json --format unix $(SCRIPTS) $(WORKER)
	$(TSC) $(SCRIPTS)
	$(TSC) --lib es2019,webworker $(WORKER)

format:
	@.ci/install lint
	swift format --in-place $(FORMAT)
	/usr/bin/black --quiet --line-length 120 Tests/Tools

docs: build
	@.ci/install test docs site
	MOVIES_RECORD=1 $(TEST) --filter "the manual's reference"
	$(TOOL)/screenshot.py
	$(TOOL)/screenshot_phone.py

install: build
	install -d $(foreach file,INSTALLED MAN BASH ZSH FISH,"$$(dirname "$($(file))")")
	install -s $(BINARY) "$(INSTALLED)"
	$(BINARY) __man > "$(MAN)"
	$(BINARY) completions bash > "$(BASH)"
	$(BINARY) completions zsh > "$(ZSH)"
	$(BINARY) completions fish > "$(FISH)"
	chmod 644 "$(MAN)" "$(BASH)" "$(ZSH)" "$(FISH)"

uninstall:
	rm -f "$(INSTALLED)" "$(MAN)" "$(BASH)" "$(ZSH)" "$(FISH)"

deb:
	@.ci/install deb
	@rm -rf .build/deb
	@$(MAKE) --no-print-directory install DESTDIR=.build/deb PREFIX=/usr >&2
	@.ci/deb .build/deb

check-api:
	@.ci/install build test
	$(TOOL)/check_api.py

check-layers:
	@.ci/install build test
	$(TOOL)/check_layers.py

check-names:
	@.ci/install build test
	$(TOOL)/check_names.py

check-install:
	@.ci/install test shells
	$(TOOL)/check_install.py

check-carriers: build
	@.ci/install test carriers
	$(TOOL)/check_carriers.py

check-player: build
	@.ci/install test player
	$(TOOL)/check_player.py

check-site: build
	@.ci/install test site
	$(TOOL)/check_site.py

check-serve: build
	@.ci/install test site
	$(TOOL)/check_serve.py

check-calendar: build
	@.ci/install test calendar
	/usr/bin/python3 -B Tests/Tools/check_calendar.py

check-manual: build
	@.ci/install test manual
	$(TOOL)/check_manual.py

torture: build
	@.ci/install test
	$(TOOL)/torture.py
	MOVIES_TEST_EFFORT=20 $(TEST)

bench: build
	@.ci/install test bench site
	@for part in speed bulk folder growth browser import scan site serve sources taste; do $(TOOL)/bench_$$part.py || exit 1; done

clean:
	rm -rf .build
