#include "analysis/figures/signal_figure.hpp"
#include "base/text.hpp"
#include "dsp/extractor.hpp"

namespace sulcus {
namespace {

constexpr std::size_t most_cells = 2'000'000;

std::vector<Table::Column> epoch_columns() {
  return {{.name = "File"},
          {.name = "Subject"},
          {.name = "Run"},
          {.name = "Start", .unit = "s", .decimals = 3},
          {.name = "Class"}};
}

std::vector<Table::Cell> epoch_cells(const Header& header, const Epoch& epoch) {
  return {header.name, header.identity.subject, header.identity.run, epoch.start, epoch.label};
}

class DropLog : public SignalFigure {
 public:
  explicit DropLog(Settings settings) : settings_(std::move(settings)), table_{.columns = epoch_columns()} {
    table_.columns.push_back({.name = "Dropped because it"});
  }

  [[nodiscard]] bool any_rate() const override { return true; }
  [[nodiscard]] Tensors measure(const Recording& /*recording*/, const Context& /*context*/) const override {
    return {};
  }

  void add(const Recording& recording, const Tensors& /*measured*/) override {
    const Epochs& epochs = epochs_of(recording, settings_.key());
    kept_ += epochs.items.size();
    for (const DroppedEpoch& dropped : epochs.dropped) {
      table_.rows.emplace_back(epoch_cells(recording.header, dropped.epoch)).emplace_back(dropped.reason);
    }
  }

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::size_t dropped = table_.rows.size();
    const std::string account = concat("Kept ", kept_, " of ", counted(kept_ + dropped, "epoch"), ".");
    Block block{.id = "drop-log", .title = "Dropped epochs", .content = Note{.text = account}};
    if (dropped > 0) {
      block.caption = account;
      block.content = table_;
    }
    return {.metrics = {{"epochs.kept", kept_}, {"epochs.dropped", dropped}}, .blocks = {block}};
  }

 private:
  Settings settings_;
  Table table_;
  std::size_t kept_ = 0;
};

class FeatureTable : public SignalFigure {
 public:
  explicit FeatureTable(Settings settings) : settings_(std::move(settings)), feature_(settings_.child("features")) {}

  [[nodiscard]] bool any_rate() const override { return extractors()[feature_].any_rate; }

  [[nodiscard]] Tensors measure(const Recording& recording, const Context& context) const override {
    Features features = extractors()[feature_].extract(recording, feature_, context);
    std::vector<std::string> names(features.values.cols());
    for (Index column = 0; column < features.values.cols(); ++column) {
      names[column] = column_name(features, column);
    }
    return {{"values", to_tensor(std::move(features.values))},
            {"names", Tensor::of(join(names, "\n"))},
            {"unit", Tensor::of(features.columns.unit)}};
  }

  void add(const Recording& recording, const Tensors& measured) override {
    const auto text_of = [&](const std::string& name) {
      const std::span<const char> text = measured.at(name).values<char>();
      return std::string(text.begin(), text.end());
    };
    if (table_.rows.empty()) {
      names_ = text_of("names");
      table_.columns = epoch_columns();
      for (const std::string& name : split(names_, '\n')) {
        table_.columns.push_back({.name = name, .unit = text_of("unit")});
      }
    } else if (text_of("names") != names_) {
      throw settings_.error("channels",
                            concat(recording.header.name,
                                   " has other channels than the recordings before it. Choose some that all have."));
    }
    const auto values = as_matrix(measured.at("values"));
    if ((table_.rows.size() + values.rows()) * table_.columns.size() > most_cells) {
      throw settings_.error(
          {}, concat("The table would have over ", most_cells, " cells. Take fewer recordings or channels."),
          ErrorCode::limit);
    }
    for (Index epoch = 0; epoch < values.rows(); ++epoch) {
      auto& row = table_.rows.emplace_back(epoch_cells(recording.header, recording.epochs->items[epoch]));
      row.insert(row.end(), values.row(epoch).begin(), values.row(epoch).end());
    }
  }

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    return {.blocks = {{.id = "feature-table",
                        .title = "Features of each epoch",
                        .caption = concat(extractors().spec(feature_.type()).title, ", for ",
                                          counted(table_.rows.size(), "epoch"), "."),
                        .content = table_}}};
  }

 private:
  Settings settings_;
  Settings feature_;
  std::string names_;
  Table table_;
};

const bool drop_log_registered = add_figure<DropLog>(
    {.name = "drop-log", .title = "Dropped epochs", .help = "Lists each epoch that was dropped, and why."});

const bool feature_table_registered =
    add_figure<FeatureTable>({.name = "feature-table",
                              .title = "Table of features",
                              .help = "A row of features for each epoch, to save and take to other programs.",
                              .parameters = {{.name = "features",
                                              .type = ValueType::component,
                                              .initial = R"("spectral-power")",
                                              .family = &extractors(),
                                              .help = "What to measure."}}});

}  // namespace
}  // namespace sulcus
