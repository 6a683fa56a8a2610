#pragma once

#include <stdexcept>

namespace isocube {

/// What the user gave is wrong, whatever the point. The command ends with status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// This point cannot run, though others of its sweep may. It is reported as skipped.
struct Unrunnable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The simulated program deadlocked or misused the runtime. The command ends with status 1.
struct ProgramError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace isocube
