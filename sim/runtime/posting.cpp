// Sends and receives, from their posting until they are matched.
#include <fmt/core.h>

#include <cstring>

#include "sim/runtime/runtime.hpp"

namespace isocube {
namespace {

[[noreturn, gnu::noinline]] void refuse_rank(const char* verb, Rank rank, Rank count) {
  throw ProgramError(fmt::format("it {} rank {}, which is out of range: the ranks are 0 to {}",
                                 verb, static_cast<std::int32_t>(rank), count - 1));
}

[[noreturn, gnu::noinline]] void refuse_send(Words length, Tag tag) {
  throw ProgramError(tag == any_tag ? "a send needs a tag of its own, not any_tag"
                                    : fmt::format("it sends a message of {} words", length));
}

[[noreturn, gnu::noinline]] void refuse_length(const Activity& message, double length, double room,
                                               const char* unit) {
  throw ProgramError(fmt::format(
      "the message of {} {} from node {} is longer than its receive at node {}, which holds {}",
      length, unit, message.from, message.to, room));
}

}  // namespace

[[gnu::always_inline]] inline void Runtime::launch(ActivityId id, const Path& path) {
  Activity& transfer = activities_[id];
  if (transfer.from == transfer.to) [[unlikely]] {
    deliver_to_self(id);
    return;
  }
  transfer.path = path;
  matched_.push_back(id);
  if (single_ports_) {
    ports_.claim(transfer.from, transfer.to);
  }
}

template <Runtime::Features features>
[[gnu::always_inline]] inline void Runtime::post_send(const Node& node, Rank to,
                                                      const Payload& message, Tag tag,
                                                      Listener listener) {
  if (to >= node.count()) [[unlikely]] {
    refuse_rank("sends to", to, node.count());
  }
  if (!(message.words >= 0 && message.words <= 0x1p63) || tag == any_tag) [[unlikely]] {
    refuse_send(message.words, tag);
  }
  const Post post{
      .is_send = true, .from = node.self(), .envelope = {.group = node.group_, .tag = tag}};
  const Rank receiver = node.group_.global(to);
  ActivityId id = mailboxes_.take(receiver, post);
  const bool is_matched = id != no_slot;
  if (!is_matched) {
    id = activities_.acquire();
  }
  Activity& transfer = activities_[id];
  transfer.from = post.from;
  transfer.envelope.tag = tag;
  if (is_matched) {
    if (message.words > transfer.amount) [[unlikely]] {
      refuse_length(transfer, message.words, transfer.amount, "words");
    }
    transfer.flags |= Activity::sent;
  } else {
    transfer.envelope.group = node.group_;
    transfer.to = receiver;
    transfer.flags = uses<features>(message.words <= eager_words_)
                         ? Activity::sent | Activity::eager
                         : Activity::sent;
    mailboxes_.add(receiver, id);
  }
  transfer.amount = message.words;
  if (uses<features>(data_ || observed_) || listener.batch != nullptr) {
    record_send(id, message, listener);
  }
  if (is_matched || uses<features>(transfer.is(Activity::eager))) {
    launch(id, processes_[post.from].path);
  }
}

template <Runtime::Features features>
[[gnu::always_inline]] inline void Runtime::post_receive(const Node& node, Rank from,
                                                         const Payload& room, Tag tag,
                                                         Listener listener) {
  if (from >= node.count() && from != any_source) [[unlikely]] {
    refuse_rank("receives from", from, node.count());
  }
  const Post post{.is_send = false,
                  .from = from == any_source ? any_source : node.group_.global(from),
                  .envelope = {.group = node.group_, .tag = tag}};
  const Rank receiver = node.self();
  ActivityId id = mailboxes_.take(receiver, post);
  const bool is_matched = id != no_slot;
  if (!is_matched) {
    id = activities_.acquire();
  }
  Activity& transfer = activities_[id];
  if (is_matched) {
    if (transfer.amount > room.words) [[unlikely]] {
      refuse_length(transfer, transfer.amount, room.words, "words");
    }
    transfer.flags |= Activity::received;
  } else {
    transfer.envelope.group = node.group_;
    transfer.envelope.tag = tag;
    transfer.from = post.from;
    transfer.to = receiver;
    transfer.amount = room.words;
    transfer.flags = Activity::received;
    mailboxes_.add(receiver, id);
  }
  if (uses<features>(data_ || observed_) || listener.batch != nullptr) {
    record_receive(id, post.from, tag, room, listener);
  }
  if (is_matched && !uses<features>(transfer.is(Activity::eager))) {
    launch(id, processes_[receiver].path);
  } else if (uses<features>(transfer.is(Activity::arrived))) {
    deliver_at_once(id);
  }
}

void Runtime::record_send(ActivityId id, const Payload& message, Listener listener) {
  Activity& transfer = activities_[id];
  if (listener.batch != nullptr) {
    transfer.flags |= Activity::send_in_batch;
    listeners_[id].sender = listener;
  }
  if (data_) {
    const auto* bytes = static_cast<const std::byte*>(message.data);
    cargo_[id].bytes.assign(bytes, bytes + message.bytes);
  }
  if (observed_) {
    Event& event = events_[id];
    event = {
        .is_transfer = true,
        .node = transfer.from,
        .peer = transfer.to,
        .amount = message.words,
        .step = processes_[transfer.from].steps + 1,
        .posted = now_,
        .receive_posted = transfer.is(Activity::received) ? event.receive_posted : std::nullopt,
        .spent = {}};
    note_post({.kind = Posting::Kind::send,
               .node = transfer.from,
               .peer = transfer.to,
               .amount = message.words,
               .group = transfer.envelope.group,
               .tag = transfer.envelope.tag,
               .batch = listener.batch,
               .ticket = listener.ticket});
  }
}

void Runtime::record_receive(ActivityId id, Rank from, Tag tag, const Payload& room,
                             Listener listener) {
  Activity& transfer = activities_[id];
  if (listener.batch != nullptr) {
    transfer.flags |= Activity::receive_in_batch;
    listeners_[id].receiver = listener;
  }
  if (data_) {
    cargo_[id].room = room;
  }
  if (observed_) {
    events_[id].receive_posted = now_;
    note_post({.kind = Posting::Kind::receive,
               .node = transfer.to,
               .peer = from,
               .amount = room.words,
               .group = transfer.envelope.group,
               .tag = tag,
               .batch = listener.batch,
               .ticket = listener.ticket});
  }
}

void Runtime::unload(ActivityId id) {
  const auto& [bytes, room] = cargo_[id];
  if (room.data == nullptr || bytes.empty()) {
    return;
  }
  if (bytes.size() > room.bytes) {
    refuse_length(activities_[id], static_cast<double>(bytes.size()),
                  static_cast<double>(room.bytes), "bytes");
  }
  std::memcpy(room.data, bytes.data(), bytes.size());
}

void Runtime::deliver_to_self(ActivityId id) {
  activities_[id].flags |= Activity::arrived;
  tell_sender(id);
  if (activities_[id].is(Activity::received)) {
    deliver_at_once(id);
  }
}

void Runtime::deliver_at_once(ActivityId id) {
  tell_receiver(id);
  activities_.release(id);
}

template <Runtime::Features features>
[[gnu::noinline]] Sleeper& Runtime::post_both(const Node& node, Rank to, const Payload& message,
                                              Rank from, const Payload& room, Tag tag) {
  Sleeper& blocked = sleeper(node.self());
  blocked.blockers += 2;
  blocked.last_source = from;
  post_send<features>(node, to, message, tag, {});
  post_receive<features>(node, from, room, tag, {});
  if (uses<features>(observed_)) {
    note_block(node.self());
  }
  return blocked;
}

Wait Node::send(Rank to, const Payload& message, Tag tag) const {
  Sleeper& sleeper = runtime_->sleeper(self());
  ++sleeper.blockers;
  runtime_->post_send<Runtime::Features::any>(*this, to, message, tag, {});
  if (runtime_->observed_) {
    runtime_->note_block(self());
  }
  return {&sleeper};
}

WaitForArrival Node::receive(Rank from, const Payload& room, Tag tag) const {
  Sleeper& sleeper = runtime_->sleeper(self());
  ++sleeper.blockers;
  sleeper.last_source = from;
  runtime_->post_receive<Runtime::Features::any>(*this, from, room, tag, {});
  if (runtime_->observed_) {
    runtime_->note_block(self());
  }
  return {{&sleeper}};
}

WaitForArrival Node::send_receive(Rank to, const Payload& message, Rank from, const Payload& room,
                                  Tag tag) const {
  using enum Runtime::Features;
  return {{runtime_->is_plain_ ? &runtime_->post_both<none>(*this, to, message, from, room, tag)
                               : &runtime_->post_both<any>(*this, to, message, from, room, tag)}};
}

Ticket Batch::send(Rank to, const Payload& message, Tag tag) {
  const Ticket ticket = issue_ticket();
  node_.runtime_->post_send<Runtime::Features::any>(node_, to, message, tag,
                                                    {.batch = this, .ticket = ticket});
  return ticket;
}

Ticket Batch::receive(Rank from, const Payload& room, Tag tag) {
  const Ticket ticket = issue_ticket();
  node_.runtime_->post_receive<Runtime::Features::any>(node_, from, room, tag,
                                                       {.batch = this, .ticket = ticket});
  return ticket;
}

}  // namespace isocube
