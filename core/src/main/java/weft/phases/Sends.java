package weft.phases;

import java.util.List;

/** The sends of one scope in order of time. Later steps name a send by its index here. */
record Sends(Parties parties, List<Send> all) {
  Send get(int index) {
    return all.get(index);
  }

  int size() {
    return all.size();
  }
}
