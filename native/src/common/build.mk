objects = $(patsubst src/%.c,$(BUILD)/%.o,$(wildcard $(1)))
COMMON_OBJECTS := $(call objects,src/common/*.c)
