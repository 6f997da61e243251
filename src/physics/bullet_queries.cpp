// Sweeps and overlaps, for dynamics.h.
#include "physics/bullet_world.h"

#include <cmath>

namespace {

constexpr btScalar NEAR_AN_EDGE = 0.02F, GRAZING = 1e-3F;

bool passes(const DioTouchFilter &filter, const btBroadphaseProxy *proxy) {
    const DioMass *body = dio::mass_of(proxy);
    return body->hasContactResponse() && body != filter.ignored[0] && body != filter.ignored[1] &&
           (!filter.only_fixed || body->type == DIO_MASS_FIXED);
}

btVector3 face_at(const DioMass &body, const btVector3 &point, const btVector3 &normal) {
    if (body.hull->getShapeType() != BOX_SHAPE_PROXYTYPE) return normal;
    btVector3 half = static_cast<const btBoxShape &>(*body.hull).getHalfExtentsWithMargin();
    btVector3 local = body.getWorldTransform().invXform(point);
    btVector3 best = normal;
    for (int axis = 0; axis < 3; axis++) {
        btVector3 face =
            body.getWorldTransform().getBasis().getColumn(axis) * (local[axis] < 0 ? -1.0F : 1.0F);
        if (std::abs(local[axis]) > half[axis] - NEAR_AN_EDGE && face.y() > best.y()) best = face;
    }
    return best;
}

DioTouch touch_of(const DioDynamics &dynamics, const btCollisionObject *object, const btVector3 &point,
                  const btVector3 &normal) {
    DioMass *body = dio::mass_of(object);
    return {body,
            body->tag,
            dynamics.outward(point),
            dio::widened(normal),
            dio::widened(face_at(*body, point, normal)),
            0,
            0};
}

struct Sweep : btCollisionWorld::ClosestConvexResultCallback {
    Sweep(const btVector3 &from, const btVector3 &to, const DioTouchFilter &wanted)
        : ClosestConvexResultCallback(from, to), filter(wanted), way((to - from).normalized()) {}
    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return passes(filter, proxy);
    }
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool in_world_space) override {
        if (!(result.m_hitNormalLocal.dot(way) < -GRAZING)) return m_closestHitFraction;
        return ClosestConvexResultCallback::addSingleResult(result, in_world_space);
    }

    const DioTouchFilter &filter;
    btVector3 way;
};

struct Overlap : btCollisionWorld::ContactResultCallback {
    Overlap(const DioDynamics &world, const DioTouchFilter &wanted) : dynamics(world), filter(wanted) {}
    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return passes(filter, proxy);
    }
    btScalar addSingleResult(btManifoldPoint &contact, const btCollisionObjectWrapper *a, int, int,
                             const btCollisionObjectWrapper *b, int, int) override {
        if (!(-contact.getDistance() > deepest.depth)) return 0;
        deepest = dio::mass_of(b->getCollisionObject())
                      ? touch_of(dynamics, b->getCollisionObject(), contact.m_positionWorldOnB,
                                 contact.m_normalWorldOnB)
                      : touch_of(dynamics, a->getCollisionObject(), contact.m_positionWorldOnA,
                                 -contact.m_normalWorldOnB);
        deepest.depth = -contact.getDistance();
        return 0;
    }

    const DioDynamics &dynamics;
    const DioTouchFilter &filter;
    DioTouch deepest{};
};

} // namespace

bool dio_dynamics_sweep(DioDynamics *dynamics, const DioHull *hull, DioVec3 motion,
                        const DioTouchFilter *filter, DioTouch *touch) {
    if (!dynamics || !dio::is_in_reach(*dynamics, hull->centre)) return false;
    return dio::unless_thrown([&] {
        btTransform from = dio::transform_of(*dynamics, hull->centre, hull->rotation);
        btTransform to(from.getBasis(), from.getOrigin() + dio::limited(motion, DIO_DYNAMICS_REACH));
        if (from.getOrigin().distance2(to.getOrigin()) < 1e-10F) return false;
        Sweep sweep(from.getOrigin(), to.getOrigin(), *filter);
        dynamics->world.convexSweepTest(dio::shape_of(*hull).get(), from, to, sweep);
        if (!sweep.hasHit()) return false;
        *touch =
            touch_of(*dynamics, sweep.m_hitCollisionObject, sweep.m_hitPointWorld, sweep.m_hitNormalWorld);
        touch->share = sweep.m_closestHitFraction;
        return true;
    });
}

bool dio_dynamics_overlap(DioDynamics *dynamics, const DioHull *hull, const DioTouchFilter *filter,
                          DioTouch *touch) {
    if (!dynamics || !dio::is_in_reach(*dynamics, hull->centre)) return false;
    return dio::unless_thrown([&] {
        std::unique_ptr<btConvexShape> shape = dio::shape_of(*hull);
        btCollisionObject probe;
        probe.setCollisionShape(shape.get());
        probe.setWorldTransform(dio::transform_of(*dynamics, hull->centre, hull->rotation));
        Overlap overlap(*dynamics, *filter);
        dynamics->world.contactTest(&probe, overlap);
        *touch = overlap.deepest;
        return touch->body != nullptr;
    });
}

size_t dio_dynamics_count_at(DioDynamics *dynamics, DioVec3 point) {
    struct Counter : btBroadphaseAabbCallback {
        size_t count = 0;
        bool process(const btBroadphaseProxy *) override {
            count++;
            return true;
        }
    } counter;
    if (dynamics && dio::is_in_reach(*dynamics, point))
        dynamics->broadphase.aabbTest(dynamics->inward(point), dynamics->inward(point), counter);
    return counter.count;
}
