#include "serve/server.hpp"

#include <httplib.h>
#include <nettle/memops.h>

#include <random>

#include "serve/decisions.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* html_type = "text/html; charset=utf-8";
constexpr const char* json_type = "application/json";

std::string new_token() {
  std::random_device random("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

void refuse(Response& response, int status, const std::string& why) {
  response.status = status;
  response.set_content(valid_utf8(why), "text/plain; charset=utf-8");
}

void answer(Response& response, const std::optional<std::string>& body, const char* type) {
  if (!body) return refuse(response, 404, "There is no such thing in this class.");
  response.set_content(*body, type);
}

// What the library's own handler of exceptions is given differs between its versions.
template <typename Handler>
void handle(const Handler& handler, const Request& request, Response& response) {
  try {
    handler(request, response);
  } catch (const Conflict& error) {
    refuse(response, 409, error.what());
  } catch (const Error& error) {
    refuse(response, 400, error.what());
  } catch (const Json::exception& error) {
    refuse(response, 400, error.what());
  } catch (const std::exception& error) {
    refuse(response, 500, error.what());
  }
}

}  // namespace

ReviewServer::ReviewServer(Review& review, int port)
    : http_(std::make_unique<httplib::Server>()), token_(new_token()), port_(port) {
  // A browser holds several connections, and each holds a thread.
  http_->new_task_queue = [] { return std::make_unique<httplib::ThreadPool>(32).release(); };
  // One request each, so that the unread body of a refused one is never taken for the next.
  http_->set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_payload_max_length(4 * megabyte);
  // The library's own choice would let another process share the port.
  http_->set_socket_options([](int socket) {
    const int on = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  http_->set_tcp_nodelay(true);
  if (port == 0) port_ = http_->bind_to_any_port("127.0.0.1");
  if (port == 0 ? port_ < 0 : !http_->bind_to_port("127.0.0.1", port))
    fail("port {} is in use, or not yours to use; choose another --port, or leave it out", port);
  guard();
  route(review);
}

ReviewServer::~ReviewServer() = default;

// Another site can reach this port through the browser, under its own name or with its own origin.
void ReviewServer::guard() {
  http_->set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  http_->set_pre_routing_handler([this](const Request& request, Response& response) {
    // Compressing takes far longer than sending within a machine, and the library goes by this header alone.
    const_cast<Request&>(request).headers.erase("Accept-Encoding");
    const std::string host = request.get_header_value("Host");
    const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
    const bool is_for_us = host == "127.0.0.1" + port || host == "localhost" + port;
    const bool is_from_us =
        !request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host;
    const std::string start = "/" + token_;
    const bool has_the_token = request.path.size() >= start.size() &&
                               memeql_sec(request.path.data(), start.data(), start.size()) != 0;
    if (is_for_us && is_from_us && has_the_token) return httplib::Server::HandlerResponse::Unhandled;
    refuse(response, 403, "Open the whole address that `grader review` printed.");
    return httplib::Server::HandlerResponse::Handled;
  });
}

void ReviewServer::route(Review& review) {
  const auto get = [&](const std::string& path, httplib::Server::Handler handler) {
    http_->Get("/" + token_ + path,
               [handler = std::move(handler)](const Request& request, Response& response) {
                 handle(handler, request, response);
               });
  };
  const auto post = [&](const std::string& path, std::string (Review::*act)(const Json&)) {
    const auto handler = [&review, act](const Request& request, Response& response) {
      answer(response, (review.*act)(Json::parse(request.body)), json_type);
    };
    http_->Post("/" + token_ + path, [handler](const Request& request, Response& response) {
      handle(handler, request, response);
    });
  };
  get("", [this](const Request&, Response& response) { response.set_redirect("/" + token_ + "/"); });
  get(R"(/(?:index\.html)?)",
      [&](const Request&, Response& response) { answer(response, review.overview(), html_type); });
  get("/api/class", [&](const Request& request, Response& response) {
    const auto body = review.class_since(request.get_param_value("known"));
    body ? answer(response, body, json_type) : static_cast<void>(response.status = 204);
  });
  get("/api/student", [&](const Request& request, Response& response) {
    answer(response, review.student(request.get_param_value("id")), json_type);
  });
  get("/feedback/(.{1,255})", [&](const Request& request, Response& response) {
    answer(response, review.feedback(request.matches[1]), html_type);
  });
  get("/sheets/(.{1,255})", [&](const Request& request, Response& response) {
    answer(response, review.sheet(request.matches[1]), "application/octet-stream");
  });
  post("/api/preview", &Review::preview);
  post("/api/decide", &Review::decide);
}

std::string ReviewServer::address() const { return fmt::format("http://127.0.0.1:{}/{}/", port_, token_); }

void ReviewServer::serve() { http_->listen_after_bind(); }

void ReviewServer::stop() { http_->stop(); }

}  // namespace grader
