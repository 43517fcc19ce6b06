#include "text/decode.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Decode, UnicodeSaysWhatItIs) {
  for (const std::string name : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    EXPECT_EQ(decode(saved_as(name, "\ufeffPrénom 名")).text, "Prénom 名") << name;
  EXPECT_EQ(decode(saved_as("UTF-16LE", "no mark")).text, "no mark");
}

TEST(Decode, OtherBytesAreInTheCallersCodePage) {
  EXPECT_EQ(decode("Today\x92s caf\xe9: 3 \x80").text, "Today’s café: 3 €");
  EXPECT_EQ(decode("\xc8\xec\xff", "Windows-1251").text, "Имя");
}

TEST(Decode, NoByteIsLostOnTheWayBack) {
  std::string every;
  for (int byte = 1; byte < 256; ++byte) every += static_cast<char>(byte);
  for (const std::string& bytes : {every, std::string("caf\xe9"), saved_as("UTF-16BE", "\ufeffé")}) {
    const Decoded decoded = decode(bytes);
    EXPECT_EQ(encode(decoded.text, decoded.encoding), bytes);
  }
  EXPECT_EQ(encode("名", {"Windows-1252", ""}), std::nullopt);
}

}  // namespace
}  // namespace grader::test
