// The opening book for 7x6, as benchmarks/connect4_book wrote it; see docs/connect4-books.md.
#pragma once

#include <gridwit/connect4/book.hpp>

namespace gridwit::connect4 {
namespace detail {

// clang-format off
inline constexpr Block blocks_7x6[]{
{"---------0zc2zs31VVVFk-l1VUzF2zw6po2ouSEEV7L-zz0zsEbbs3a0zsEVBP-1_nVEzsc0xIXVELwc6LueCImdUes"},
{"--------0ItIuF0xIHc2pjfWpUd-pEf_jeV7KTe-xQHZ0qoe2UuWQLi04IuN6SP_2UL_4GL1SEdFryc6UeJ-HvVUvuV-"},
{"--------0atad-Sy92JPc-YOecEKofWqycCbd-3pD90p49Vp4cAzeV2TcEtXVS_9V4rsc6UH-sB--_k9-Ui3ImF-yKZH"},
{"--------3QumV6_O4o8-DJZIusOHGDeXTIyi-76HszXk2rXyDNc0rLZuosZ-rLfYx9kMuIvx9Wujvp9V00piCD8-6RIV"},
{"--------3ppyDs_-r3uaEy_0S9yDycUfytLi-WnAfIeR2RIfNxLb0RIfojpdGpd6iKd-3Rmypwa0RIeTzeWpeTzus8pV"},
{"--------3yLnIeJS9qiTi4ysHV19tt38-2rLdHxHg0rHZyxL_-rHjHtusMHdHtuFS9_QGHg-FSPMYIJ_-SyjvImkCpd7"},
{"--------4LqYImVMHfv_1FUeytXc167dS2MFb-r3uxAbdVM3uxQxPJS9xQp9V3SPIvyAWRId4AGFiS9pQGXL1SPIYy8-"},
{"--------4TYHdYF-JnsI8F6SP3xAGXN2SP3xQKeVMLdLoTZ6HZKhbe-7SeQ3vhHR2SPbiPc4pfyvXWpeGDqTg06L_lDy"},
{"--------4guFc4yjLzetyj3vN1d9IYx1k2OMLG1J2Se3xfSXsMLWETqJ80ofmvJ09H_lDoJAWT8CA_1H2SPM3v_1s1OL"},
{"--------4sqTG1J4pcIph6d-CodBIhC1F0tIHIA-1rg-ysFIoA-TLZ3y9-tLHwZ0bZ_Ps04ojhBIfVSwZyxFi2T8CAb-"},
{"--------5LwL4yZyx3us1M7jhRIfVr3uIHtuH4lDdLt3uH0MPszXsM3uzjTZVrLoZk0LzlBWD0rPdv_9VCoeph4PVMus"},
{"--------5bLHoKcIV8SeUFqp8VCpeTope0SPIYIuV4SPIYMmVMuMYs064sH7IVrPWEPpJfWUcIqhk4d9wIjNi-yJsI8-"},
{"--------62uV6i33z9-tW0EuV1rPohgId7CsjLpNi0rHyFIV3vIW7WD2SeGPp-2kP---------------------------"},
};
// clang-format on

}  // namespace detail

/// O(1): the book is read where it lies.
[[nodiscard]] inline Book book_7x6() noexcept {
  return Book({{{7, 6}, 4}, 719, detail::blocks_7x6});
}

}  // namespace gridwit::connect4
