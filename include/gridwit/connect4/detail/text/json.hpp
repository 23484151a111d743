// Kaggle's ConnectX observations, `{"board": [0, 0, ...], "mark": 1}`. The JSON is parsed by
// Boost.PropertyTree, as Boost.JSON is later than the oldest Boost that we support.
#pragma once

// Boost 1.74's parser includes a deprecated header of its own, and this silences that.
#ifndef BOOST_BIND_GLOBAL_PLACEHOLDERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#endif

#include <boost/property_tree/json_parser.hpp>
#include <boost/property_tree/ptree.hpp>
#include <cstddef>
#include <gridwit/connect4/detail/text/diagram.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

/// An array is a tree whose children have empty keys, and any other value is its `data()`.
using Json = boost::property_tree::ptree;

/// Also reads a dictionary as Python prints it. An error's line counts from the start of `text`.
inline Expected<Json> parse_json(std::string_view text) {
  std::string plain = lower_case(text);
  if (!is_among('"', plain)) replace_all(plain, "'", "\"");
  replace_all(plain, ": none", ": null");
  std::istringstream input(plain);
  Json json;
#if GRIDWIT_EXCEPTIONS
  try {
    read_json(input, json);
  } catch (const boost::property_tree::json_parser_error& error) {
    // In full, so that the bundler's MINIFY knows this `line` for Boost's and keeps the name.
    const std::size_t line = error.boost::property_tree::file_parser_error::line();
    return InputError("bad JSON: " + error.message(), {line});
  }
#else
  read_json(input, json);
#endif
  return json;
}

/// Every object in `json` that has a member `key`, however deep.
inline void find_objects(const Json& json, const std::string& key,
                         std::vector<const Json*>& found) {
  if (json.count(key) > 0) found.push_back(&json);
  for (const auto& child : json) find_objects(child.second, key, found);
}

/// Why the game's configuration, if `json` holds one, is not that of `geometry`.
template <Geometry G>
std::optional<InputError> configuration_error(const G& geometry, const Json& json) {
  const std::pair<std::string, int> settings[]{
      {"columns", geometry.width()}, {"rows", geometry.height()}, {"inarow", geometry.line}};
  for (const auto& [key, value] : settings) {
    std::vector<const Json*> objects;
    find_objects(json, key, objects);
    for (const Json* object : objects) {
      if (const std::string& given = object->find(key)->second.data();
          given != std::to_string(value)) {
        return input_error("the JSON has ", quote(given), " for '", key, "', not ", value);
      }
    }
  }
  return std::nullopt;
}

/// Precondition: `object` has a board. That is a list of cells, or a list of rows.
template <Geometry G>
Expected<BasicPosition<G>> position_of_observation(const G& geometry, const Json& object) {
  if (object.count("board") > 1 || object.count("mark") > 1) {
    return InputError("the observation has 'board' or 'mark' twice");
  }
  std::optional<char> to_move;
  if (object.count("mark") > 0) {
    const std::string& mark = object.find("mark")->second.data();
    if (cells_in(mark) != "1" && cells_in(mark) != "2") {
      return input_error("'mark' must be 1 or 2, not ", quote(mark));
    }
    to_move = mark.front();
  }
  std::vector<std::string_view> cells;
  for (const auto& item : object.find("board")->second) {
    const Json& row = item.second;
    if (row.empty()) {
      cells.emplace_back(row.data());
    } else if (row.size() != static_cast<std::size_t>(geometry.width())) {
      return input_error("a row of the board has ", row.size(), " cells, not ", geometry.width());
    }
    for (const auto& cell : row) cells.emplace_back(cell.second.data());
  }
  return position_of_list(geometry, cells, to_move);
}

/// The position of each observation in the JSON `text`, or one error for all of it.
template <Geometry G>
std::vector<Expected<BasicPosition<G>>> observations_in(const G& geometry, std::string_view text) {
  const auto json = parse_json(text);
  if (!json) return {json.error()};
  if (const auto error = configuration_error(geometry, *json)) return {*error};
  std::vector<const Json*> objects;
  find_objects(*json, "board", objects);
  if (objects.empty()) return {InputError("the JSON has no 'board'")};
  std::vector<Expected<BasicPosition<G>>> positions;
  positions.reserve(objects.size());
  for (const Json* object : objects) {
    positions.push_back(position_of_observation(geometry, *object));
  }
  return positions;
}

}  // namespace gridwit::connect4::detail
