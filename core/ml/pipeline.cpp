#include "ml/pipeline.hpp"

#include "base/text.hpp"
#include "ml/tensor_groups.hpp"

namespace sulcus {
namespace {

constexpr const char* model_prefix = "model.";

std::string link_prefix(std::size_t link) { return concat("transforms.", link, "."); }

}  // namespace

TransformChain TransformChain::fit(TrainingSet& training, std::span<const Settings> settings, const Context& context) {
  TransformChain chain;
  for (const Settings& link : settings) {
    chain.links_.push_back(transforms()[link].fit(training, link, context));
    training = training.with(chain.links_.back()->apply_to_own(training, context));
  }
  return chain;
}

TransformChain TransformChain::load(const Tensors& tensors, std::span<const Settings> settings) {
  TransformChain chain;
  for (const Settings& link : settings) {
    chain.links_.push_back(transforms()[link].load(tensors_under(tensors, link_prefix(chain.links_.size())), link));
  }
  return chain;
}

Features TransformChain::apply(Features rows, const Context& context) const {
  for (const auto& link : links_) {
    rows = link->apply(rows, context);
  }
  return rows;
}

Tensors TransformChain::save() const {
  Tensors tensors;
  for (std::size_t link = 0; link < links_.size(); ++link) {
    add_tensors(tensors, link_prefix(link), links_[link]->save());
  }
  return tensors;
}

Pipeline Pipeline::fit(TrainingSet training, const Design& design, Random random, const Context& context) {
  TransformChain chain = TransformChain::fit(training, design.transforms, context);
  return {.design = design,
          .transforms = std::move(chain),
          .model = classifiers()[design.model].fit(training, design.model, random, context)};
}

Pipeline Pipeline::load(const Tensors& tensors, const Design& design) {
  return {.design = design,
          .transforms = TransformChain::load(tensors, design.transforms),
          .model = classifiers()[design.model].load(tensors_under(tensors, model_prefix), design.model)};
}

Matrix Pipeline::scores(Features rows, const Context& context) const {
  return model->scores(transforms.apply(std::move(rows), context), context);
}

Tensors Pipeline::save() const {
  Tensors tensors = transforms.save();
  add_tensors(tensors, model_prefix, model->save());
  return tensors;
}

}  // namespace sulcus
