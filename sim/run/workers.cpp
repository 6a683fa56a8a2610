#include "sim/run/workers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <deque>
#include <span>
#include <system_error>

#include "sim/model/errors.hpp"
#include "sim/run/packing.hpp"

namespace isocube {
namespace {

constexpr Count no_task = ~Count{0};

/// What a worker shares with its parent, on a cache line of its own.
struct alignas(64) Slate {
  std::atomic<Count> task{no_task};
  std::atomic<Count> messages{0};
};

Slate* own_slate = nullptr;

template <class Result>
Result checked(Result result, const char* what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }
  int get() const { return number_; }

 private:
  int number_;
};

enum class Ending : std::uint8_t { done, input_error, unrunnable, program_error, failure };

struct Header {
  Count task;
  Count length;
  Ending ending;
};

std::pair<Ending, Value> attempt(const ForkedWork& job, Count task) {
  try {
    return {Ending::done, job.work(task)};
  } catch (const InputError& error) {
    return {Ending::input_error, error.what()};
  } catch (const Unrunnable& error) {
    return {Ending::unrunnable, error.what()};
  } catch (const ProgramError& error) {
    return {Ending::program_error, error.what()};
  } catch (const std::bad_alloc&) {
    return {Ending::unrunnable, "out of memory; lower p, or n with real data"};
  } catch (const std::exception& error) {
    return {Ending::failure, error.what()};
  }
}

void throw_if_failed(Ending ending, const Value& result) {
  switch (ending) {
    case Ending::done:
      return;
    case Ending::input_error:
      throw InputError(result.text());
    case Ending::unrunnable:
      throw Unrunnable(result.text());
    case Ending::program_error:
      throw ProgramError(result.text());
    case Ending::failure:
      throw std::runtime_error(result.text());
  }
}

std::string describe_death(int status) {
  if (!WIFSIGNALED(status)) {
    return fmt::format("its process ended with status {}", WEXITSTATUS(status));
  }
  return WTERMSIG(status) == SIGKILL
             ? "its process was killed, perhaps for lack of memory"
             : fmt::format("its process was stopped by SIG{}", sigabbrev_np(WTERMSIG(status)));
}

class Crew {
 public:
  explicit Crew(const ForkedWork& job)
      : job_(job), workers_(std::min<Count>(std::max(job.jobs, 1U), job.tasks)) {
    void* memory =
        mmap(nullptr, shared_bytes(), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    checked(memory == MAP_FAILED ? -1 : 0, "cannot start workers");
    slates_ = static_cast<Slate*>(memory);
    std::uninitialized_default_construct_n(slates_, workers_.size() + 1);
    next_task() = 0;
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    for (Worker& worker : workers_) {
      if (worker.pipe) {
        kill(worker.pid, SIGKILL);
        waitpid(worker.pid, nullptr, 0);
      }
    }
    munmap(slates_, shared_bytes());
  }

  void run() {
    for (std::size_t index = 0; index < workers_.size(); ++index) {
      start(index);
    }
    std::vector<pollfd> pipes(workers_.size());
    while (finished_ < job_.tasks) {
      for (std::size_t index = 0; index < workers_.size(); ++index) {
        const Worker& worker = workers_[index];
        pipes[index] = {
            .fd = worker.pipe ? worker.pipe->get() : -1, .events = POLLIN, .revents = 0};
      }
      poll(pipes.data(), pipes.size(), 100);
      const Count before = finished_;
      for (std::size_t index = 0; index < workers_.size(); ++index) {
        if (pipes[index].revents != 0) {
          collect(index);
        }
      }
      show_progress();
      // Waking for each of many small results would cost more than making them.
      if (finished_ > before && finished_ - before < 64 && job_.tasks - finished_ > 2000) {
        poll(nullptr, 0, 4);
      }
    }
  }

 private:
  struct Worker {
    pid_t pid = 0;
    std::optional<Descriptor> pipe;
    std::string unread;
    Count last_delivered = no_task;
  };

  std::size_t shared_bytes() const { return (workers_.size() + 1) * sizeof(Slate); }
  std::atomic<Count>& next_task() { return slates_[workers_.size()].task; }

  void start(std::size_t index) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot start a worker");
    const Descriptor writing(ends[1]);
    Worker& worker = workers_[index];
    if (job_.tasks > 1) {
      fcntl(ends[0], F_SETPIPE_SZ, block_.size());
    }
    static_cast<void>(std::fflush(nullptr));
    const pid_t parent = getpid();
    worker.pid = checked(fork(), "cannot start a worker");
    if (worker.pid == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      static_cast<void>(std::signal(SIGINT, SIG_DFL));
      if (getppid() == parent) {
        serve(slates_[index], writing.get());
      }
      _exit(0);
    }
    worker.pipe.emplace(ends[0]);
  }

  void serve(Slate& slate, int pipe) noexcept {
    // A child of a worker reports to the parent of the whole sweep.
    own_slate = own_slate != nullptr ? own_slate : &slate;
    std::string bytes;
    for (Count task = next_task()++; task < job_.tasks; task = next_task()++) {
      slate.task = task;
      const auto [ending, result] = attempt(job_, task);
      slate.messages = 0;
      bytes.assign(sizeof(Header), '\0');
      pack(result, bytes);
      const Header header{.task = task, .length = bytes.size() - sizeof(Header), .ending = ending};
      std::memcpy(bytes.data(), &header, sizeof header);
      static_cast<void>(std::fflush(nullptr));
      for (std::string_view left = bytes; !left.empty();) {
        const ssize_t written = write(pipe, left.data(), left.size());
        if (written < 0) {
          return;
        }
        left.remove_prefix(static_cast<std::size_t>(written));
      }
    }
  }

  void collect(std::size_t index) {
    Worker& worker = workers_[index];
    const ssize_t count = worker.pipe ? read(worker.pipe->get(), block_.data(), block_.size()) : 0;
    if (count <= 0) {
      bury(index);
      return;
    }
    worker.unread.append(block_.data(), static_cast<std::size_t>(count));
    std::string_view rest = worker.unread;
    for (Header header{}; rest.size() >= sizeof header;) {
      std::memcpy(&header, rest.data(), sizeof header);
      if (rest.size() < sizeof header + header.length) {
        break;
      }
      rest.remove_prefix(sizeof header);
      Value result = unpack(rest);
      throw_if_failed(header.ending, result);
      worker.last_delivered = header.task;
      ++finished_;
      job_.deliver(header.task, std::move(result));
    }
    worker.unread.erase(0, worker.unread.size() - rest.size());
  }

  void bury(std::size_t index) {
    Worker& worker = workers_[index];
    int status = 0;
    waitpid(worker.pid, &status, 0);
    worker.pipe.reset();
    worker.unread.clear();
    const Count task = slates_[index].task.exchange(no_task);
    if (task != no_task && task != worker.last_delivered) {
      if (!job_.on_crash) {
        throw Crash(describe_death(status), "");
      }
      ++finished_;
      job_.deliver(task, job_.on_crash(task, describe_death(status)));
    } else if (status != 0) {
      // It died between tasks, and may have taken one that it never marked.
      throw Crash("a worker died: " + describe_death(status), "");
    }
    if (next_task() < job_.tasks) {
      start(index);
    }
  }

  void show_progress() {
    const auto now = std::chrono::steady_clock::now();
    if (job_.progress && now - shown_ > std::chrono::milliseconds(200)) {
      shown_ = now;
      Count messages = 0;
      for (const Slate& slate : std::span(slates_, workers_.size())) {
        messages += slate.messages;
      }
      job_.progress(finished_, messages);
    }
  }

  const ForkedWork& job_;
  std::deque<Worker> workers_;
  /// One for each worker, and one whose `task` is the next to hand out.
  Slate* slates_ = nullptr;
  Count finished_ = 0;
  std::vector<char> block_ = std::vector<char>(job_.tasks > 1 ? 1U << 20U : 1U << 16U);
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

}  // namespace

void run_forked(const ForkedWork& job) { Crew(job).run(); }

Value run_in_child(const std::function<Value()>& work) {
  const Descriptor log(checked(memfd_create("log", 0), "cannot start a worker"));
  Value result;
  run_forked({.work =
                  [&](Count) {
                    dup2(log.get(), STDERR_FILENO);
                    return work();
                  },
              .deliver = [&](Count, Value delivered) { result = std::move(delivered); },
              .on_crash = [&](Count, const std::string& cause) -> Value {
                std::string written(1U << 14U, '\0');
                written.resize(
                    std::max<ssize_t>(pread(log.get(), written.data(), written.size(), 0), 0));
                throw Crash(cause, written);
              }});
  return result;
}

void report_messages(Count messages) {
  if (own_slate != nullptr) {
    own_slate->messages = messages;
  }
}

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores))
                                                         : 1;
}

}  // namespace isocube
