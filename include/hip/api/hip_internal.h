/* The stand-ins for <cstdint>, <type_traits> and <utility> that libraries name, since hiprtc has none of those. */
#pragma once

namespace __hip_internal {

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned int;
using uint64_t = unsigned long long;
using size_t = __SIZE_TYPE__;

template <class Type, Type Value> struct integral_constant {
  using value_type = Type;
  using type = integral_constant;
  static constexpr Type value = Value;
  constexpr operator Type() const { return Value; }
  constexpr Type operator()() const { return Value; }
};
template <class Type, Type Value> constexpr Type integral_constant<Type, Value>::value;

template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class Type> struct type_identity {
  using type = Type;
};

template <bool Condition, class Type = void> struct enable_if {};
template <class Type> struct enable_if<true, Type> : type_identity<Type> {};

template <bool Condition, class Then, class Else> struct conditional : type_identity<Then> {};
template <class Then, class Else> struct conditional<false, Then, Else> : type_identity<Else> {};

template <class Type> struct remove_cv : type_identity<Type> {};
template <class Type> struct remove_cv<const Type> : type_identity<Type> {};
template <class Type> struct remove_cv<volatile Type> : type_identity<Type> {};
template <class Type> struct remove_cv<const volatile Type> : type_identity<Type> {};

template <class One, class Other> struct is_same : false_type {};
template <class Type> struct is_same<Type, Type> : true_type {};

template <class Type, class... Choices> struct __rosehip_is_one_of : false_type {};
template <class Type, class First, class... Rest> struct __rosehip_is_one_of<Type, First, Rest...>
    : conditional<is_same<Type, First>::value, true_type, __rosehip_is_one_of<Type, Rest...>>::type {};

/* Unlike the standard's, these three are false of const and volatile types, and long double is not arithmetic. */
template <class Type> struct is_integral
    : __rosehip_is_one_of<Type, bool, char, signed char, unsigned char, wchar_t, short, unsigned short, int,
                          unsigned int, long, unsigned long, long long, unsigned long long> {};
template <class Type> struct is_floating_point : __rosehip_is_one_of<Type, float, double, long double> {};
template <class Type> struct is_arithmetic
    : bool_constant<is_integral<Type>::value || __rosehip_is_one_of<Type, float, double>::value> {};

template <class Type, bool = is_arithmetic<Type>::value> struct is_signed : false_type {};
template <class Type> struct is_signed<Type, true> : bool_constant<(Type(-1) < Type(0))> {};

template <class Type> struct is_void : is_same<typename remove_cv<Type>::type, void> {};
template <class Type> struct is_standard_layout : bool_constant<__is_standard_layout(Type)> {};
template <class Type> struct is_trivial : bool_constant<__is_trivial(Type)> {};
template <class Type> struct alignment_of : integral_constant<size_t, alignof(Type)> {};

/* There is no reference to void, so the specialisation drops out for it. */
template <class Type, class = void> struct __rosehip_references {
  using lvalue = Type;
  using rvalue = Type;
};
template <class Type> struct __rosehip_references<Type, decltype(void(type_identity<Type&>()))> {
  using lvalue = Type&;
  using rvalue = Type&&;
};
template <class Type> struct add_lvalue_reference : type_identity<typename __rosehip_references<Type>::lvalue> {};
template <class Type> struct add_rvalue_reference : type_identity<typename __rosehip_references<Type>::rvalue> {};

template <class Type> typename add_rvalue_reference<Type>::type declval() noexcept;

/* A function that takes and returns a To exists only if To is not void, an array or a function. */
template <class From, class To, class = void> struct __rosehip_converts
    : bool_constant<is_void<From>::value && is_void<To>::value> {};
template <class From, class To>
struct __rosehip_converts<From, To, decltype(void(declval<To (&)(To)>()(declval<From>())))> : true_type {};
template <class From, class To> struct is_convertible : __rosehip_converts<From, To> {};

template <class Type, Type... Values> struct integer_sequence {
  using value_type = Type;
  static constexpr size_t size() noexcept { return sizeof...(Values); }
};
template <size_t... Indices> using index_sequence = integer_sequence<size_t, Indices...>;

#ifdef __clang__
template <size_t Count> using make_index_sequence = __make_integer_seq<integer_sequence, size_t, Count>;
#else
template <size_t Count> using make_index_sequence = index_sequence<__integer_pack(Count)...>;
#endif

template <class Character> struct char_traits;
template <class Character, class Traits = char_traits<Character>> class basic_istream;
template <class Character, class Traits = char_traits<Character>> class basic_ostream;
using istream = basic_istream<char>;
using ostream = basic_ostream<char>;

}  // namespace __hip_internal

typedef __hip_internal::int8_t __hip_int8_t;
typedef __hip_internal::int16_t __hip_int16_t;
typedef __hip_internal::int32_t __hip_int32_t;
typedef __hip_internal::int64_t __hip_int64_t;
typedef __hip_internal::uint8_t __hip_uint8_t;
typedef __hip_internal::uint16_t __hip_uint16_t;
typedef __hip_internal::uint32_t __hip_uint32_t;
typedef __hip_internal::uint64_t __hip_uint64_t;
