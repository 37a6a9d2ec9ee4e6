# Written for GNU Make 3.81, which macOS ships.
BIN := node_modules/.bin
TS := node --import tsx
# Tests often wait for an app, so it takes four files at a time to keep two cores busy.
JOBS := 4
RUN_TESTS := $(TS) tools/run-tests.ts $(JOBS)

# Most tests drive X11 apps. Elsewhere, the ones that need no display run.
ifeq ($(shell uname),Linux)
# The slowest go first, so that none runs alone at the end.
TESTS := $(foreach folder,selftest matrix steps check query review package *,$(wildcard tests/$(folder)/*.test.ts))
PRIVATELY := scripts/seer run --
else
TESTS := $(wildcard tests/corpus/*.test.ts tests/explain/*.test.ts tests/image/*.test.ts tests/macos/*.test.ts)
endif

# The folders that test reading, comparing and explaining image files. They need no display or browser.
QUICK := tests/api/% tests/atspi/% tests/audit/rules.test.ts tests/cli/% tests/corpus/% tests/explain/% tests/image/% tests/secrets/blank.test.ts tests/secrets/cover.test.ts tests/verify/% tests/view/%
# These hold the codec to ImageMagick and ffmpeg, which "make quick" does not install.
NEED_PACKAGES := tests/image/formats.test.ts tests/image/pngsuite.test.ts

.PHONY: demo quick test test-from-git bench suite build generate lint format pictures packages test-packages

demo: packages build
	@$(PRIVATELY) $(TS) tools/demo.ts

quick: lint build
	PATH="$(CURDIR)/tests/support/not-quick:$$PATH" $(RUN_TESTS) $(filter-out $(NEED_PACKAGES),$(filter $(QUICK),$(TESTS)))

# MIN_COVERAGE=90, as CI has it, also counts the lines that ran.
test: test-packages lint build
ifndef MIN_COVERAGE
	$(RUN_TESTS) $(TESTS)
else
	rm -rf coverage
	NODE_V8_COVERAGE="$(CURDIR)/coverage/raw" $(RUN_TESTS) $(TESTS)
	@$(TS) tools/merge-coverage.ts coverage/raw coverage/tmp
	@rm -rf coverage/raw
	$(BIN)/c8 report --check-coverage --lines $(MIN_COVERAGE)
	@rm -rf coverage/tmp
endif

# It downloads and builds everything again, which takes a minute.
test-from-git: test-packages node_modules/.installed
	$(RUN_TESTS) tests/package/from-git.ts

# AREAS="verify explain" runs just those files of bench/.
bench: test-packages build
	scripts/seer run --size 2880x1800 -- $(TS) bench/main.ts $(AREAS)

# Seer checks its own demo. The baselines are from Debian 12.
suite: packages build
	scripts/seer suite demo/seer.suite.json --html .seer/review.html --junit .seer/junit.xml

build: node_modules/.installed
	@$(TS) tools/build.ts

generate: node_modules/.installed
	$(TS) tools/generate.ts

lint: node_modules/.installed
	$(BIN)/biome check --error-on-warnings
	$(BIN)/tsc
	$(BIN)/depcruise helpers
	$(TS) tools/generate.ts --check

format: node_modules/.installed
	$(BIN)/biome check --write

pictures: pictures-readme pictures-media pictures-wireframe pictures-review pictures-map

packages:
	@tools/setup.sh

test-packages:
	@tools/setup.sh tests

node_modules/.installed: package.json package-lock.json
	@echo "Installing the npm packages into node_modules"
	@npm install --ignore-scripts --no-audit --no-fund --no-save
	@touch $@

-include make/*.mk
