package weft.campaign;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import weft.fabric.Channel;

/** What happened on the synthetic machine, and what was planted in it. */
record Campaign(
    Plan plan,
    List<Account> jobs,
    List<Event> events,
    App aggressor,
    Channel badLink,
    long badSinceS) {
  static Campaign run(Plan plan) {
    Workload workload = new Workload(plan);
    Machine machine = new Machine(plan, workload.submissions());
    Faults faults = new Faults(plan);
    List<Event> events = new ArrayList<>(machine.events());
    events.addAll(faults.events());
    events.sort(Comparator.comparingLong(Event::timeS));
    return new Campaign(
        plan, machine.accounts(), events, workload.aggressor(), faults.badLink(), faults.onsetS());
  }
}
