// Names that mean something to the language or the standard library. Some are used without the
// program spelling them out: a range-for calls `begin`, and `std::shuffle` a generator's `min`.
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

/// The other names that code may use of the standard library without a `std::` before them: the
/// members of its classes, above all. gridwit's own of the same name must not be renamed.
inline constexpr std::string_view unqualified_standard_names =
    // Containers, strings and views
    "append at before_begin bucket bucket_count c_str contains count emplace_front ends_with "
    "equal_range extent extract fill first key key_comp last lower_bound mapped merge next npos "
    "pop "
    "position prev push rehash remove remove_if remove_prefix remove_suffix replace resize reverse "
    "rfind second shrink_to_fit size_bytes sort splice starts_with subspan substr top unique "
    "upper_bound find_first_of find_last_of find_first_not_of find_last_not_of advance "
    // Results, wrappers and errors
    "category code ec error fun has_value in index inserted message name node out owner_before ptr "
    "quot rem target transform use_count value_or what expired hash_code imag real sum apply shift "
    // Bit sets, limits, times and distributions
    "all any flip none set test to_string to_ullong to_ulong digits digits10 epsilon infinity "
    "is_exact is_integer is_signed lowest radix den num time_since_epoch zero a b k m n p s t "
    "alpha "
    "beta lambda mean stddev probabilities intervals densities increment modulus multiplier "
    "entropy "
    // Threads
    "arrive acquire compare_exchange_strong compare_exchange_weak detach exchange fetch_add "
    "fetch_and fetch_or fetch_sub fetch_xor get_id get_token id join joinable load mutex "
    "notify_all "
    "notify_one request_stop stop_possible stop_requested store valid wait wait_for wait_until "
    // Streams, files and locales
    "bad close converted encoding eofbit exceptions fail flags flush from_bytes gcount getline "
    "good "
    "ignore imbue is is_open narrow ok open partial path peek precision put putback rdbuf read "
    "sbumpc seekg setf setstate sgetc state str string sync tellg tie to_bytes unget view widen "
    "width write errno stderr stdin stdout";

inline constexpr std::string_view reserved_words =
    "alignas alignof and asm auto bool break case catch char char8_t char16_t char32_t class "
    "co_await co_return co_yield concept const const_cast consteval constexpr constinit continue "
    "decltype default delete do double dynamic_cast else enum explicit export extern false final "
    "float for friend goto if inline int long mutable namespace new noexcept not nullptr operator "
    "or override private protected public register reinterpret_cast requires return short signed "
    "sizeof static static_assert static_cast struct switch template this thread_local throw true "
    "try typedef typeid typename union unsigned using virtual void volatile wchar_t while xor";

}  // namespace pruner
