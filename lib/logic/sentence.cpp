#include <algorithm>
#include <utility>

#include <warrant/logic/sentence.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

Sentence to_sentence(std::string id, SourceText text) {
  std::string letters = lower_case(text.text);
  std::ranges::replace_if(letters, [](char letter) { return (letter < 'a' || letter > 'z') && letter != '_'; }, ' ');
  letters = ' ' + letters + ' ';
  const bool is_fretish =
      letters.find(" shall ") != std::string::npos || letters.find(" satisfy ") != std::string::npos;
  return {std::move(id), std::move(text), is_fretish ? Notation::fretish : Notation::mtl};
}

}  // namespace warrant
