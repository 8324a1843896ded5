# Installing and packaging. The Makefile includes this.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
DATADIR ?= $(PREFIX)/share/arcade
UNITDIR ?= $(PREFIX)/lib/systemd/system
MAINTAINER ?= Arcade <arcade@arcade.invalid>
DEBDIR ?= $(BUILD)

VERSION = $(shell sed -n 's/.*define ARCADE_VERSION "\(.*\)"/\1/p' proto/protocol.h)
SHELL_FILES += client/dist/arcade.bash server/dist/arcade-server.bash server/dist/copy-secrets \
               server/dist/make-nats-conf server/dist/guest-shell \
               $(addprefix server/dist/debian/,build postinst prerm postrm)

# A folder under DESTDIR, quoted for the shell. Not every shell expands the ~ of PREFIX=~/.local.
expanded = $(if $(filter ~/%,$(firstword $1)),$(HOME)$(patsubst ~/%,/%,$1),$1)
staged = "$(DESTDIR)$(call expanded,$1)"
BIN = $(call staged,$(BINDIR))
MAN = $(call staged,$(MANDIR)/man6)
COMPLETIONS = $(call staged,$(COMPLETIONDIR))
UNITS = $(call staged,$(UNITDIR))
DATA = $(call staged,$(DATADIR))

# Installs a file of server/dist into a folder, with the programs' place filled in.
fill_in = sed 's|@BINDIR@|$(call expanded,$(BINDIR))|; s|@DATADIR@|$(call expanded,$(DATADIR))|' \
    server/dist/$1 >$2/$1 && chmod 644 $2/$1

.PHONY: install uninstall deb deb-of-build

# `install -d` would reset the mode of a folder that is already there.
install: all
	umask 022 && mkdir -p $(BIN) $(MAN) $(COMPLETIONS) $(UNITS) $(DATA)
	install -m 755 $(BUILD)/arcade $(BUILD)/arcade-server $(BIN)
	install -m 644 client/dist/arcade.6 server/dist/arcade-server.6 $(MAN)
	install -m 644 client/dist/arcade.bash $(COMPLETIONS)/arcade
	install -m 644 server/dist/arcade-server.bash $(COMPLETIONS)/arcade-server
	$(call fill_in,arcade-server.service,$(UNITS))
	$(call fill_in,arcade-relay.service,$(UNITS))
	install -m 755 server/dist/copy-secrets server/dist/make-nats-conf $(DATA)
	$(call fill_in,sshd.conf,$(DATA))
	$(call fill_in,guest-shell,$(DATA)) && chmod 755 $(DATA)/guest-shell
	install -m 644 server/dist/nginx.conf server/dist/nats.conf $(DATA)

uninstall:
	rm -f $(BIN)/arcade $(BIN)/arcade-server
	rm -f $(MAN)/arcade.6 $(MAN)/arcade-server.6
	rm -f $(COMPLETIONS)/arcade $(COMPLETIONS)/arcade-server
	rm -f $(UNITS)/arcade-server.service $(DATA)/sshd.conf $(DATA)/guest-shell $(DATA)/copy-secrets
	rm -f $(UNITS)/arcade-relay.service $(DATA)/nginx.conf $(DATA)/nats.conf $(DATA)/make-nats-conf
	rmdir $(DATA) 2>/dev/null || true

# The package's programs are built apart, with Debian's hardening flags.
debian_flags = $1="$$(DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --get $1)"
deb:
	@.ci/packages install build deb
	@$(AGAIN) BUILD=$(BUILD)/hardened DEBDIR="$(DEBDIR)" \
	    $(foreach kind,CFLAGS CPPFLAGS LDFLAGS,$(call debian_flags,$(kind))) deb-of-build

deb-of-build: all
	@work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	    $(MAKE) -s -o all install PREFIX=/usr DESTDIR="$$work/debian/arcade" && \
	    server/dist/debian/build "$$work" $(VERSION) "$(MAINTAINER)" "$(DEBDIR)"
