SAMPLER_OBJECTS := $(patsubst %,$(BUILD)/counters/%.o,\
	sampler host selection counter_log counter_file problems values adapters ethernet tcp lustre pressure)

all: $(BUILD)/weft-sampler

$(BUILD)/weft-sampler: $(BUILD)/counters/main.o $(SAMPLER_OBJECTS)
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/counters/selection.o: $(BUILD)/counters/catalog.inc

$(BUILD)/counters/catalog.inc: src/counters/catalog.awk src/counters/counters.tsv
	@mkdir -p $(@D)
	awk -f $^ >$@
