# Builds the recorder into $(BUILD). For another architecture:
#   make CC=aarch64-linux-gnu-gcc BUILD=aarch64
BUILD ?= build
CFLAGS ?= -O2
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
COMPILE = $(CC) -std=gnu11 -D_GNU_SOURCE -U_FORTIFY_SOURCE -fPIC -fvisibility=hidden -pthread \
	$(WARNINGS) $(CFLAGS) -Isrc -I$(BUILD) -MMD -MP

MAKEFLAGS += --no-builtin-rules

all:

include $(wildcard src/*/build.mk)

$(BUILD)/%.o: src/%.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*.d $(BUILD)/*/*/*.d)

clean:
	rm -rf $(BUILD)

.PHONY: all clean
.DELETE_ON_ERROR:
