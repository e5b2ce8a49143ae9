all: $(BUILD)/libweft.so

RECORDER_OBJECTS := $(call objects,src/recorder/*.c src/recorder/*/*.c)
WRAPPER_OBJECTS := $(patsubst %,$(BUILD)/wrappers-%.o,frequent mpi mpiio fortran io)

$(BUILD)/wrappers-%.c: src/recorder/wrappers.awk src/recorder/calls.table
	@mkdir -p $(@D)
	awk -v part=$* -f $^ >$@

$(BUILD)/wrappers-%.o: $(BUILD)/wrappers-%.c
	$(COMPILE) -c $< -o $@

# Hundreds of functions that only pass their arguments on, for which -O2 triples the wait.
$(filter-out %frequent.o,$(WRAPPER_OBJECTS)): CFLAGS += -O1

.SECONDARY: $(WRAPPER_OBJECTS:.o=.c)

# Bound at load time, so that no wrapper enters the dynamic linker from a signal handler.
$(BUILD)/libweft.so: $(WRAPPER_OBJECTS) $(RECORDER_OBJECTS) $(COMMON_OBJECTS)
	$(COMPILE) -shared -Wl,-z,now,-z,defs,-z,nodelete $^ -ldl -o $@
