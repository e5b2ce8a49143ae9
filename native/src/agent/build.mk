.SECONDEXPANSION:

all: $(BUILD)/weft-agent $(BUILD)/weft-exec

$(BUILD)/weft-agent: $(BUILD)/agent/agent.o $(BUILD)/agent/clients.o $$(COMMON_OBJECTS) $$(SAMPLER_OBJECTS)
	$(COMPILE) $^ -o $@

$(BUILD)/weft-exec: $(BUILD)/agent/exec.o $(BUILD)/agent/preload.o $$(COMMON_OBJECTS)
	$(COMPILE) $^ -o $@
