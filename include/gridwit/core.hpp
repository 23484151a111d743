// The vocabulary that every module shares: cells, errors, limits, chance, text and CPU kernels.
#pragma once

#include <gridwit/core/cell.hpp>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/line_reader.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/core/stop.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/version.hpp>
