// AMD's interface for printing a message piece by piece: its format, then each argument in eight bytes or as a string.
// The pieces gather on the heap, and the last one prints them.
#pragma once

#include "prelude.h"

// A copy of a string follows this.
struct Text {
  Text* earlier;
};

struct Message {
  const char* format;
  // Where in the format the next argument's conversion is, or the rest of it after a `*`.
  const char* cursor;
  bool is_in_conversion;
  Text* texts;
  u32 word_count;
  alignas(8) u32 words[64];
};

// Moves on to the next thing in the format that reads an argument, and returns true if that reads eight bytes.
static bool next_is_wide(Message& message) {
  bool is_long = false;
  while (const char letter = *message.cursor) {
    ++message.cursor;
    if (letter == '%') {
      message.is_in_conversion = !message.is_in_conversion;
    } else if (message.is_in_conversion) {
      switch (letter) {
        case '*': return false;
        case 'l': case 'j': case 'z': case 't': is_long = true; break;
        case 'c': case 'd': case 'i': case 'o': case 'u': case 'x': case 'X':
          message.is_in_conversion = false;
          return is_long;
        case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G': case 'n': case 'p': case 's':
          message.is_in_conversion = false;
          return true;
      }
    }
  }
  return true;
}

// Packs the value as the primitive wants it, at its natural alignment.
static void add_argument(Message& message, u64 value) {
  if (message.format == nullptr || message.word_count + 2 > sizeof message.words / sizeof(u32)) return;
  const bool is_wide = next_is_wide(message);
  message.word_count += is_wide & message.word_count;
  message.words[message.word_count++] = value;
  if (is_wide) message.words[message.word_count++] = value >> 32;
}

static const char* keep_copy(Message& message, const char* text, u64 bytes) {
  Text* kept = text != nullptr ? static_cast<Text*>(__rosehip_malloc(sizeof(Text) + bytes + 1)) : nullptr;
  if (kept == nullptr) return nullptr;
  kept->earlier = message.texts;
  message.texts = kept;
  char* copy = reinterpret_cast<char*>(kept + 1);
  for (u64 index = 0; index < bytes; ++index) copy[index] = text[index];
  copy[bytes] = 0;
  return copy;
}

static u64 finish(Message* message) {
  u32 printed = 0;
  const u32 bytes = message->word_count * sizeof(u32);
  if (message->format) printed = __rosehip_print_error(message->format, message->words, bytes);
  while (Text* text = message->texts) {
    message->texts = text->earlier;
    __rosehip_free(text);
  }
  __rosehip_free(message);
  return printed;
}

// If the heap is full, the message is 0 and is dropped.
EXPORT u64 __ockl_fprintf_stderr_begin() {
  Message* message = static_cast<Message*>(__rosehip_malloc(sizeof(Message)));
  if (message != nullptr) {
    message->format = nullptr;
    message->is_in_conversion = false;
    message->texts = nullptr;
    message->word_count = 0;
  }
  return reinterpret_cast<u64>(message);
}

EXPORT u64 __ockl_fprintf_append_string_n(u64 handle, const char* text, u64 bytes, u32 is_last) {
  Message* message = reinterpret_cast<Message*>(handle);
  if (message == nullptr) return 0;
  const char* copy = keep_copy(*message, text, bytes);
  if (message->format == nullptr) {
    message->format = copy != nullptr ? copy : "";
    message->cursor = message->format;
  } else {
    add_argument(*message, reinterpret_cast<u64>(copy));
  }
  return is_last ? finish(message) : handle;
}

EXPORT u64 __ockl_fprintf_append_args(u64 handle, u32 count, u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g,
                                      u32 is_last) {
  Message* message = reinterpret_cast<Message*>(handle);
  if (message == nullptr) return 0;
  const u64 values[] = {a, b, c, d, e, f, g};
#pragma nounroll
  for (u32 index = 0; index < at_most(count, 7u); ++index) add_argument(*message, values[index]);
  return is_last ? finish(message) : handle;
}
