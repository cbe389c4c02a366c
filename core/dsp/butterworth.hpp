#pragma once

#include "kernels/biquads.hpp"

namespace sulcus {

// The filters of scipy.signal.butter. Edges are in Hz, where the gain is -3 dB, and lie between 0 and half the rate.
Cascade butterworth_low_pass(int order, double edge, double rate);
Cascade butterworth_high_pass(int order, double edge, double rate);
Cascade butterworth_band_pass(int order, double low, double high, double rate);
Cascade butterworth_band_stop(int order, double low, double high, double rate);

}  // namespace sulcus
