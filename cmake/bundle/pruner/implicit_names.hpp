// Names that the language and the standard library use without the program spelling them out: a
// range-for calls `begin`, `std::shuffle` calls a generator's `min`, and so on.
#pragma once

#include <string_view>

namespace pruner {

/// A member with one of these names stays as long as its class does.
inline constexpr std::string_view implicit_member_names =
    // Ranges, iterators and structured bindings
    "begin end cbegin cend rbegin rend crbegin crend size empty data get base swap iter_swap "
    "iter_move value_type difference_type size_type reference const_reference pointer "
    "const_pointer iterator const_iterator reverse_iterator const_reverse_iterator "
    "iterator_category iterator_concept "
    // Containers, as the adaptors, the inserters and `std::ranges::to` use them
    "front back push_back push_front pop_back pop_front emplace emplace_back emplace_hint insert "
    "insert_range append_range erase clear reserve capacity max_size key_type mapped_type "
    // Traits, function objects and smart pointers
    "type value is_transparent result_type argument_type first_argument_type second_argument_type "
    "element_type rebind other pointer_to to_address reset release "
    // Random numbers
    "min max seed discard generate param param_type "
    // Clocks and locks
    "now rep period duration time_point is_steady to_sys from_sys to_utc from_utc lock unlock "
    "try_lock try_lock_for try_lock_until lock_shared unlock_shared try_lock_shared "
    "try_lock_shared_for try_lock_shared_until "
    // Allocators
    "allocator_type allocate allocate_at_least deallocate construct destroy void_pointer "
    "const_void_pointer is_always_equal select_on_container_copy_construction "
    "propagate_on_container_copy_assignment propagate_on_container_move_assignment "
    "propagate_on_container_swap "
    // Character traits
    "char_type int_type off_type pos_type state_type comparison_category assign eq lt compare "
    "length find move copy eof not_eof to_char_type to_int_type eq_int_type "
    // Coroutines
    "promise_type get_return_object get_return_object_on_allocation_failure initial_suspend "
    "final_suspend unhandled_exception return_value return_void yield_value await_transform "
    "await_ready await_suspend await_resume";

/// A free function with one of these names is found by argument-dependent lookup, as an operator
/// is.
inline constexpr std::string_view implicit_function_names =
    "begin end rbegin rend size get swap iter_swap iter_move strong_order weak_order partial_order "
    "make_error_code make_error_condition from_stream hash_value "
    // `std::complex` and `std::valarray` call these for their elements.
    "abs sqrt exp log log10 pow sin cos tan asin acos atan atan2 sinh cosh tanh hypot isnan isinf";

}  // namespace pruner
