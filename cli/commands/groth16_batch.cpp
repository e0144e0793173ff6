// groth16-prove --batch: one answer for each line of a list, whatever the line holds. While this thread has
// the device prove one request, a second reads the next, and a third tests and prints the last.
#include <future>

#include "cli/commands/commands.hpp"
#include "cli/commands/groth16_requests.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"
#include "engine/base/parallel.hpp"
#include "engine/io/documents/groth16_json.hpp"

namespace zkgpu::cli::groth16_prove_command {
namespace {

struct Proved {
  ProofJudge judge;
  Circuit circuit;
  Proof proof;
};

class Batch {
 public:
  Batch(RequestReader& requests, Runner& runner) : requests_(requests), runner_(runner) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  // The futures wait for their threads, and the reader's may be waiting for a line.
  ~Batch() { requests_.stop(); }

  void run() {
    read_ahead();
    while (std::optional<Request> request = reading_.get()) {
      serve(std::move(*request));
      read_ahead();
    }
    await_answer();
    if (count_ == 0) log_notice("the list of --batch is empty, so nothing was proved");
    if (failures_ > 0)
      throw Error(worst_, fmt::format("{} of {} witnesses gave no proof", failures_, count_));
  }

 private:
  // Where the system has no thread to spare, a task runs on the thread that waits for it.
  static constexpr std::launch beside = std::launch::async | std::launch::deferred;

  // Starts on the next request, unless that has begun already.
  void read_ahead() {
    if (reading_.valid()) return;
    reading_ = std::async(beside, [this] {
      const ThreadPool::Use use(&readers_);
      return requests_.next();
    });
  }

  void serve(Request request) {
    Ticket& ticket = request.ticket;
    request.retired_keys.clear();
    std::optional<Proved> proved;
    std::optional<Error> fault_of_device;
    if (!ticket.failure) {
      LoadedKey& key = *request.key;
      ticket.failure = failure_in([&] {
        if (ticket.witness) {
          proved = {key.judge(), key.circuit(), prove(key, *ticket.witness)};
        } else {
          runner_.make_resident(key.prover().parts());
          runner_.wait();
        }
      });
      if (ticket.failure && ticket.failure->failure() == Failure::system) fault_of_device = ticket.failure;
    }
    const bool has_failed = ticket.failure.has_value();
    await_answer();
    // Where no thread starts, std::async takes its function a second time, so it must copy that and not move
    // it.
    const auto finish = [this, proved, own = std::make_shared<Ticket>(std::move(ticket))] {
      answer(std::move(*own), proved);
    };
    answering_ = std::async(beside, finish);
    if (answering_.wait_for(std::chrono::seconds(0)) == std::future_status::deferred) await_answer();
    // A device that has failed would fail every later line, so waiting for it throws and ends the batch.
    if (has_failed) runner_.wait();
    // One that gives wrong sums still takes work, and so has to be stopped here.
    if (fault_of_device) throw Error(*fault_of_device);
  }

  // The device idles until it has the witness. Filling or freeing memory on the other threads would slow that
  // upload, so they wait for it.
  Proof prove(LoadedKey& key, const Matrix& witness) {
    std::unique_lock lock(uploading_);
    return key.prove_unjudged(runner_, witness, [&] {
      lock = {};
      read_ahead();
    });
  }

  void await_answer() {
    if (answering_.valid()) answering_.get();
  }

  void answer(Ticket ticket, const std::optional<Proved>& proved) {
    const ThreadPool::Use use(&checkers_);
    try {
      print(answer_to(std::move(ticket), proved));
    } catch (...) {
      requests_.stop();
      throw;
    }
  }

  std::string answer_to(Ticket ticket, const std::optional<Proved>& proved) {
    Json results;
    if (proved) {
      const Matrix& witness = ticket.witness.value();
      ticket.failure = failure_in([&] {
        proved->judge.check(witness, proved->proof);
        results = {{"proof", Json::parse(io::proof_json(proved->proof))},
                   {"public", Json::parse(io::public_json(public_wires_of(proved->circuit, witness)))}};
      });
    } else {
      results = {{"ready", true}};
    }
    std::unique_lock(uploading_).unlock();
    ticket.witness.reset();
    ++count_;
    if (const std::optional<Error>& failure = ticket.failure) {
      results = {{"status", exit_status(failure->failure())}, {"error", message_of(*failure)}};
      worst_ = std::ranges::max(worst_, failure->failure(), {}, exit_status);
      ++failures_;
    }
    Json answer = Json::object();
    if (ticket.witness_path) {
      answer["witness"] = *ticket.witness_path;
    } else if (!ticket.id || ticket.failure) {
      answer["line"] = ticket.line;
    }
    answer.update(results);
    return ticket.id ? fmt::format(R"({{"id":{},{})", *ticket.id, json_line(answer).substr(1))
                     : json_line(answer);
  }

  RequestReader& requests_;
  Runner& runner_;
  // These keep up with the device, and more threads would slow those that feed it.
  ThreadPool readers_{static_cast<unsigned>(ceil_div(thread_count(), 2))};
  ThreadPool checkers_{static_cast<unsigned>(ceil_div(thread_count(), 4))};
  std::mutex uploading_;
  uint64_t count_ = 0, failures_ = 0;
  Failure worst_ = Failure::check;
  std::future<void> answering_;
  std::future<std::optional<Request>> reading_;
};

}  // namespace

Step make_batch(const Options& options, Inputs& inputs) {
  if (options.operands().size() > 1) options.forbid(batch, "goes with a key, and no other file");
  if (options.operands().empty()) options.forbid(r1cs, "is about the key before --batch, and there is none");
  if (options.text(batch) == "-" && options.operands() == std::vector<std::string>{"-"})
    options.forbid(batch, "cannot share standard input with the key");
  const auto requests = std::make_shared<RequestReader>(options, inputs);
  return {.result = std::make_shared<Result>(options, MatrixFormat{}),
          .compute = [=](Session& session) { Batch(*requests, session.runner()).run(); },
          .prints = false};
}

}  // namespace zkgpu::cli::groth16_prove_command
