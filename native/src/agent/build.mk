.SECONDEXPANSION:

all: $(BUILD)/weft-agent $(BUILD)/weft-exec

$(BUILD)/weft-agent: $(patsubst %,$(BUILD)/agent/%.o,agent clients process_log libraries) \
	$$(COMMON_OBJECTS) $$(SAMPLER_OBJECTS)
	$(COMPILE) $^ -o $@

$(BUILD)/weft-exec: $(BUILD)/agent/exec.o $(BUILD)/agent/preload.o $(BUILD)/agent/throttling.o $$(COMMON_OBJECTS)
	$(COMPILE) $^ -o $@
