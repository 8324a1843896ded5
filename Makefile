# make          build/arcade and build/arcade-server; installs nothing
# make client   build/arcade alone, which needs no SQLite
# make play     install what is missing, build, and open the lobby
# make test     install what is missing, and run every test under ASan and UBSan
# make test-newest  the same in a Debian 13 root, with its newer compilers and libraries
# make cross    compile both programs for macOS and FreeBSD, with zig
# make bench    measure speed and memory against their targets
# make fuzz     run each fuzzer for five minutes
# make lint     formatting, static analysis and strict warnings; `make format` mends the first
# make install  copy the programs and their manuals under PREFIX; `make uninstall` removes them
# make deb      install what is missing, and make a Debian package in build/

BUILD ?= build
CFLAGS ?= -O2 -g
# The system's own Python is the one that sees the system's packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CC PYTHON

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
            -Wno-format-truncation -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
ifneq ($(findstring clang,$(CC)),)
WARNINGS := $(filter-out -Wno-format-truncation,$(WARNINGS))
endif
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

SHARED_PACKAGES := libuv libcjson libutf8proc openssl zlib
SERVER_PACKAGES := $(SHARED_PACKAGES) sqlite3 libnats icu-i18n icu-uc libqrencode \
                   freetype2 fontconfig
CLIENT_PACKAGES := $(SHARED_PACKAGES) ncursesw
ifeq ($(shell uname),Darwin)
# Homebrew keeps these three apart from the system's older copies, and iconv is not in libc.
BREW := $(shell brew --prefix 2>/dev/null)
FOUND_IN := $(BREW)/opt/ncurses/lib/pkgconfig:$(BREW)/opt/sqlite/lib/pkgconfig:$(BREW)/opt/icu4c/lib/pkgconfig:$(PKG_CONFIG_PATH)
export PKG_CONFIG_PATH := $(FOUND_IN)
LDLIBS += -liconv -L$(BREW)/lib
BREW_INCLUDES := -idirafter $(BREW)/include
endif
PKG_CONFIG := PKG_CONFIG_PATH='$(PKG_CONFIG_PATH)' pkg-config
INCLUDES := $(patsubst -I%,-isystem %,$(sort $(foreach package,$(SERVER_PACKAGES) ncursesw,\
    $(shell $(PKG_CONFIG) --cflags-only-I $(package) 2>/dev/null))))
# Only glibc needs asking for more than ISO C. On macOS and FreeBSD, _XOPEN_SOURCE would hide names.
LANGUAGE := -std=c11 -D_GNU_SOURCE -DNCURSES_WIDECHAR=1 -I. $(INCLUDES) $(BREW_INCLUDES)
# These have no pkg-config files.
WEB_LIBRARIES := -lwslay -lhttp_parser -lgif -lm
libraries = $(shell $(PKG_CONFIG) --libs $1) -pthread $(LDLIBS)

sources = $(sort $(shell find $1 -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
SHARED := $(call sources,common proto)
SERVER := $(call sources,server)
CLIENT := $(call sources,client)
TESTS := $(call sources,tests)
HEADERS := $(shell find common proto server client tests -name '*.h')
SHELL_FILES := .ci/run .ci/packages .ci/programs .ci/newest .ci/cross tests/fuzz/run \
               server/web/embed
WEB_FILES := $(sort $(shell find client/web -name '*.html' -o -name '*.css' -o -name '*.js' \
                                            -o -name '*.svg'))
PAGE := $(BUILD)/obj/page.o
# The daemons that tests run, where the system has none of its own.
PROGRAMS := $(BUILD)/programs

# Test and benchmark programs may use every module, and tests/support.
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/bench_*.c))
FUZZ_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
TEST_GAMES := $(addprefix tests/games/,template.c template_2.c nim.c)
MODULES := $(filter-out %/main.c,$(SHARED) $(SERVER) $(CLIENT)) \
           $(wildcard tests/support/*.c) $(TEST_GAMES) \
           $(filter-out tests/sim/test_%,$(wildcard tests/sim/*.c)) \
           $(filter-out tests/bench/bench_%,$(wildcard tests/bench/*.c))

AGAIN := $(MAKE) --no-print-directory -j$(JOBS)

.PHONY: all play test bench sanitized test-programs golden-players lint lint-c format clean packages
.PHONY: client test-newest cross objects fuzz run-fuzzers
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/arcade $(BUILD)/arcade-server

client: $(BUILD)/arcade

packages:
	@.ci/packages check $(if $(filter client,$(MAKECMDGOALS)),client,build)

$(BUILD)/obj/%.o: %.c | packages
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The folders are there so that removing a file counts as a change.
$(PAGE): server/web/embed server/web/files.h $(WEB_FILES) $(sort $(dir $(WEB_FILES))) | packages
	@mkdir -p $(@D)
	@echo "  CC  client/web"
	@server/web/embed client/web $(WEB_FILES) >$(@:.o=.c)
	@$(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/arcade-server: $(call objects,$(SERVER) $(SHARED)) $(PAGE)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WEB_LIBRARIES) $(call libraries,$(SERVER_PACKAGES))

$(BUILD)/arcade: $(call objects,$(CLIENT) $(SHARED))
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call libraries,$(CLIENT_PACKAGES))

$(BUILD)/modules.a: $(call objects,$(MODULES)) $(PAGE)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/modules.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(WEB_LIBRARIES) \
	    $(call libraries,$(SERVER_PACKAGES) $(CLIENT_PACKAGES) cmocka)

# Without libFuzzer, a fuzzer is a program that tries the files it is given.
$(FUZZ_PROGRAMS): $(if $(LIBFUZZER),,$(call objects,tests/fuzz/rerun.c))

# Servers that also list the tests' own games: before and after a change to the template's rules.
TEST_SERVERS := $(BUILD)/tests/template-server $(BUILD)/tests/template-2-server
$(BUILD)/tests/template-server: LISTED := G(template_game) G(nim_game)
$(BUILD)/tests/template-2-server: LISTED := G(template_game) G(template_game_2)
$(TEST_SERVERS): server/games/list.c $(PAGE) \
        $(call objects,$(filter-out %/list.c,$(SERVER)) $(SHARED) $(TEST_GAMES))
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) '-DTEST_GAMES(G)=$(LISTED)' $(CFLAGS) $(LDFLAGS) -o $@ $^ \
	    $(WEB_LIBRARIES) $(call libraries,$(SERVER_PACKAGES))

# The golden runs' player needs only the games and their history, and is built four ways.
$(BUILD)/tests/golden: $(call objects,tests/games/golden.c server/base/secret.c $(SHARED) \
                                      $(call sources,server/games server/history))
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call libraries,$(SHARED_PACKAGES))

golden-players:
	@for cc in gcc clang; do for level in O0 O2; do \
	    $(AGAIN) -s CC=$$cc CFLAGS=-$$level BUILD=$(BUILD)/$$cc-$$level \
	        $(BUILD)/$$cc-$$level/tests/golden >/dev/null || exit 1; done; done

play:
	@.ci/packages install build
	@$(AGAIN) all
	@$(BUILD)/arcade

test-programs: all $(TEST_PROGRAMS) $(BENCH_PROGRAMS) $(FUZZ_PROGRAMS) \
               $(TEST_SERVERS)

sanitized:
	@$(AGAIN) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' test-programs

# `make test ONLY=snake` runs the tests whose names match.
test:
	@.ci/packages install build test
	@.ci/programs $(PROGRAMS)
	@$(MAKE) --no-print-directory sanitized golden-players
	@ARCADE_BUILD=$(BUILD)/sanitized ARCADE_PROGRAMS=$(PROGRAMS) \
	    $(PYTHON) -B -m pytest -n 4 --dist loadgroup -rfEs tests -k '$(ONLY)'

test-newest:
	@.ci/newest $(BUILD) ONLY='$(ONLY)'

objects: $(call objects,$(SHARED) $(SERVER) $(CLIENT))

cross: | packages
	@.ci/cross $(BUILD)

# `make bench ONLY=history` runs one benchmark. tests/bench/README.md has the method.
bench:
	@.ci/packages install build test
	@.ci/programs $(PROGRAMS)
	@$(AGAIN) all $(BENCH_PROGRAMS)
	@for program in $(filter $(if $(ONLY),%_$(ONLY),%),$(BENCH_PROGRAMS)); do \
	    echo; PATH="$$PATH:/usr/sbin:$(abspath $(PROGRAMS))/bin" $$program || exit 1; done

# `make fuzz ONLY=frames SECONDS=60`. What it learns and what it finds stay in build/fuzz.
SECONDS ?= 300
fuzz:
	@CC=clang .ci/packages install build test
	@$(AGAIN) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    LDFLAGS=-fsanitize=fuzzer LIBFUZZER=yes run-fuzzers

run-fuzzers: $(filter $(if $(ONLY),%/fuzz_$(ONLY),%),$(FUZZ_PROGRAMS))
	$(if $^,,$(error there is no tests/fuzz/fuzz_$(ONLY).c))
	@for program in $^; do tests/fuzz/run $$program $(SECONDS) $(BUILD) || exit 1; done

$(BUILD)/lint/%.ok: %.c $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	@echo "LINT  $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) -Werror -O2 -c -o /dev/null $<
	@clang-tidy --quiet $< -- $(LANGUAGE) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

lint-c: $(patsubst %.c,$(BUILD)/lint/%.ok,$(SHARED) $(SERVER) $(CLIENT) $(TESTS))

lint:
	@.ci/packages install build lint
	@clang-format --dry-run --Werror $(SHARED) $(SERVER) $(CLIENT) $(TESTS) $(HEADERS)
	$(PYTHON) -m black --quiet --check --diff --line-length 100 proto tests
	$(PYTHON) -m flake8 proto tests
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy proto
	shellcheck $(SHELL_FILES)
	tsc --project client/web
	NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 client/web
	@$(AGAIN) --keep-going lint-c

format:
	@clang-format -i $(SHARED) $(SERVER) $(CLIENT) $(TESTS) $(HEADERS)
	@$(PYTHON) -m black --quiet --line-length 100 proto tests

clean:
	rm -rf $(BUILD)

include server/dist/package.mk
-include $(patsubst %.o,%.d,$(call objects,$(SHARED) $(SERVER) $(CLIENT) $(TESTS)))
