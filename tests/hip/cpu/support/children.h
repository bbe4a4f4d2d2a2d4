// Runs parts of a test in child processes, each of which starts the runtime afresh.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include "../../language/support/check.h"

template <class Body> pid_t start_child(Body body) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child != 0) return child;
  alarm(200);
  body();
  std::exit(failures != 0);
}

// The exit code, or the signal's number negated.
inline int ending_of(pid_t child) {
  int status = 0;
  if (waitpid(child, &status, 0) != child) return 1000;
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

template <class Body> int in_child(Body body) { return ending_of(start_child(body)); }

// Carries values from one process to another.
struct Channel {
  int ends[2];
  Channel() { EXPECT(pipe(ends) == 0); }
  template <class Value> void send(Value value) const { EXPECT(write(ends[1], &value, sizeof value) == sizeof value); }
  template <class Value> Value receive() const {
    Value value{};
    EXPECT(read(ends[0], &value, sizeof value) == sizeof value);
    return value;
  }
};
