#pragma once

#include <memory>

#include "sim/scenario/sweep.hpp"
#include "sim/study/probe.hpp"

namespace isocube {

/// Something that a scenario asks, which is answered by searching one key for each of its points.
class Question {
 public:
  struct Answer {
    Value::List rows;
    /// The runs that show the answer.
    Value::List runs;
  };

  virtual ~Question() = default;

  /// The member of the results that holds the rows.
  virtual std::string list_name() const = 0;
  /// The key that it searches, dotted. The scenario's own value for it is not used.
  virtual std::string key() const = 0;
  /// A value of that key, as a scenario would write it.
  virtual Value some_value() const = 0;
  /// Whether it compares the algorithms that share their conditions, or takes each point alone.
  virtual bool compares() const { return false; }
  /// Runs in a worker.
  virtual Answer answer(Resolver& resolver, const Value::List& points,
                        const Value& varied) const = 0;
  /// Adds what can only be said once all the rows are there.
  virtual void conclude(Value& /*results*/) const {}
};

// Each throws InputError for a question that is badly put.
std::unique_ptr<Question> ask_isoefficiency(const Value& written);
std::unique_ptr<Question> ask_crossover(const Value& written, const Sweep& sweep,
                                        const Catalogue& catalogue);
std::unique_ptr<Question> ask_minimise(const Value& written, const Sweep& sweep,
                                       const Catalogue& catalogue);
std::unique_ptr<Question> ask_reach(const Value& written, const Sweep& sweep,
                                    const Catalogue& catalogue);

}  // namespace isocube
